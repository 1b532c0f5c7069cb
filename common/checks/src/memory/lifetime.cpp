// Use after free, frees that are wrong, and leaks.
#include <fmt/core.h>

#include <map>

#include "check.hpp"
#include "clinic/device/memory.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

using device::Space;

constexpr const char* kDeadLocalCause =
    "A local variable ends with its function or block. Return the values themselves, or let the caller own the array.";
constexpr const char* kStaleOnGpu = "On a GPU this often seems to work, until the memory is used for something else.";

const char* proper_free(Space space) {
    switch (space) {
        case Space::Pinned: return "cudaFreeHost";
        case Space::Registered: return "cudaHostUnregister";
        case Space::Array: return "cudaFreeArray";
        case Space::Heap: return "free or delete in a kernel";
        default: return "cudaFree";
    }
}

/// A destructor frees on one line for every object, so the line that called it tells the objects apart.
std::vector<report::Related> freeing_notes(const CallStack& stack, const std::string& first_message) {
    std::vector<report::Related> notes;
    for (const Place& place : users_calls(stack)) {
        if (notes.size() < 2) notes.push_back({place, notes.empty() ? first_message : "That was called from here"});
    }
    return notes;
}

class LifetimeCheck : public Check {
public:
    explicit LifetimeCheck(const Context& context) : Check(context) {
        listen(context.events.refused, &LifetimeCheck::report_refusal);
        listen(context.events.faulted, &LifetimeCheck::report_use_after_free);
    }

private:
    void add_use_after_free(const FaultKey& key, Place place, const std::string& use, const Allocation& allocation) {
        Finding finding{.place = std::move(place), .on_gpu = kStaleOnGpu};
        if (device::running_thread == nullptr && device::current_call() != nullptr) {
            finding.on_gpu = "On a GPU the call fails, or uses whatever has been allocated there since.";
        }
        if (allocation.space == Space::Local) {
            finding.message = use + ", a local variable that no longer exists";
            finding.related = {allocation_note(allocation, buffer_of(allocation))};
            finding.cause = kDeadLocalCause;
        } else if (allocation.is_dormant && allocation.freed_at.begin() == allocation.freed_at.end()) {
            finding.message = use + " before its graph has allocated it";
            finding.related = {{place_of(allocation.made_at), "This only fixes the address"}};
            finding.cause = "The memory exists from when that node runs, in a launch of the graph, until it is freed.";
        } else {
            finding.message = use + " after it was freed";
            finding.related = freeing_notes(allocation.freed_at, "It was freed here");
        }
        findings_.add(key, std::move(finding),
                      {{allocation.serial}, allocation.space == Space::Local ? findings_.thread_episode() : 0});
    }

    static Finding bad_free(const device::ApiCall& call, Address pointer) {
        const Allocation* allocation = device::find_allocation(pointer);
        Finding finding{.place = place_of(call.stack),
                        .on_gpu = "On a GPU the call frees nothing, and returns an error."};
        if (call.name == "free") finding.on_gpu = "With a GPU the program crashes, or its heap is damaged.";
        if (allocation == nullptr) {
            finding.message = fmt::format("{} is given {}, which CUDA did not allocate", call.name,
                                          pointer_name(call.stack, pointer));
            finding.cause =
                "Memory goes back the way it came: malloc with free, new with delete, cudaMalloc with cudaFree.";
            return finding;
        }
        const Buffer buffer = buffer_of(*allocation);
        if (pointer != allocation->begin) {
            finding.message = fmt::format("{} is given the address of {}, and not the start of the allocation",
                                          call.name, element_name(*allocation, buffer, pointer));
            finding.related = {allocation_note(*allocation, buffer)};
        } else if (allocation->declared || allocation->space == Space::Shared || allocation->space == Space::Local) {
            finding.message =
                fmt::format("{} is given {}, which is a variable and was never allocated", call.name, buffer.name);
        } else if (allocation->freed_at.begin() != allocation->freed_at.end()) {
            finding.message = fmt::format("{} frees {} a second time", call.name, buffer.name);
            finding.related = freeing_notes(allocation->freed_at, "It was first freed here");
            if (place_of(allocation->freed_at) != finding.place) {
                finding.related.resize(std::min<std::size_t>(finding.related.size(), 1));
            } else if (!finding.related.empty()) {
                finding.related.front().message = "This same line freed it before";
                finding.cause =
                    "If this is a destructor, the object was copied, and both copies hold the same pointer.";
            }
        } else {
            finding.message = fmt::format("{} is given {}, which must be released with {}", call.name, buffer.name,
                                          proper_free(allocation->space));
            finding.related = {{buffer.place, "It was allocated here"}};
        }
        return finding;
    }

    void report_refusal(const device::ApiCall& call, const device::Refusal& refusal) {
        if (refusal.objection == device::Objection::BadFree) {
            const FaultKey key{Kind::InvalidFree, user_pc(call.stack)};
            if (findings_.count_repeat(key) != nullptr) return;
            findings_.add(key, bad_free(call, refusal.pointer), {{subject_of(refusal.pointer)}, 0, false, true});
        } else if (refusal.objection == device::Objection::FreedPointer) {
            const FaultKey key{Kind::UseAfterFree, user_pc(call.stack)};
            if (findings_.count_repeat(key) != nullptr) return;
            const Allocation& allocation = *device::find_allocation(refusal.pointer);
            add_use_after_free(key, place_of(call.stack),
                               fmt::format("{} uses {}", call.name, buffer_of(allocation).name), allocation);
        }
    }

    struct Leak {
        const Allocation* first = nullptr;
        std::uint64_t count = 0;
        std::uint64_t bytes = 0;
    };

    static std::string leak_text(const Leak& leak) {
        const std::string name = buffer_of(*leak.first).name;
        if (leak.count == 1) return fmt::format("{} ({}) is never freed", name, counted(leak.bytes, "byte"));
        return fmt::format("{} allocations of {} ({} bytes in all) are never freed", leak.count, name, leak.bytes);
    }

    void report_use_after_free(const Fault& fault) {
        if (fault.kind != FaultKind::Freed) return;
        const Allocation& allocation = *fault.allocation;
        const Access& access = fault.access;
        const std::uint16_t site = site_number(access.pc);
        const FaultKey key{Kind::UseAfterFree, site};
        if (findings_.count_repeat(key) != nullptr) return;
        const std::string element = element_name(allocation, buffer_of(allocation, access), access.address);
        add_use_after_free(key, place_of_access(site), fmt::format("{} {} {}", actor_now(), verb(access.kind), element),
                           allocation);
    }

    void finish(bool ended_by_exit) override {
        // A program that gives up at an error seldom tidies up, and that is no second mistake.
        if (findings_.has_ended_work_early() || (ended_by_exit && report::has_errors(findings_.all()))) return;
        std::vector<Leak> leaks;
        std::map<Address, std::size_t> leak_at;
        Evidence evidence;
        for (const Allocation* allocation : device::live_allocations()) {
            if (allocation->declared || allocation->is_dormant || allocation->space == Space::Registered) continue;
            const auto [entry, is_new] = leak_at.try_emplace(user_pc(allocation->made_at), leaks.size());
            if (is_new) {
                leaks.push_back({allocation});
                evidence.subjects.push_back(allocation->serial);
            }
            ++leaks[entry->second].count;
            leaks[entry->second].bytes += allocation->size;
        }
        if (leaks.empty()) return;

        const Leak& first = leaks.front();
        Finding finding{
            .severity = settings_.leak_check ? report::Severity::Error : report::Severity::Note,
            .place = place_of(first.first->made_at),
            .message = leak_text(first),
            .count = first.count,
            .cause =
                fmt::format("Every path that leaves the pointer behind needs {}.", proper_free(first.first->space)),
            .on_gpu = "On a GPU the memory stays taken until the program ends, so code that runs often runs out."};
        for (const Leak& leak : std::span(leaks).subspan(1)) {
            finding.related.push_back({place_of(leak.first->made_at), capitalised(leak_text(leak))});
            finding.count += leak.count;
        }
        findings_.add({Kind::Leak}, std::move(finding), std::move(evidence));
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(lifetime, LifetimeCheck)

}  // namespace clinic::checks
