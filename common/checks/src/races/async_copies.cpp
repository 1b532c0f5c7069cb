// An asynchronous copy races with every access to its target until something has waited for it, whatever barriers lie
// between. The race check judges only its two ends.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "check.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

using device::AsyncCopy;

constexpr const char* kCopyOnGpu =
    "On a GPU this raises no error. The answer depends on when the copy lands, and may be right in every run that you "
    "try.";

std::string missing_wait_cause(const AsyncCopy& copy) {
    if (copy.has_barrier) {
        return "The data is there only after a wait at the copy's barrier, or for its stage of the pipeline. Arriving "
               "is not enough, and neither is __syncthreads().";
    }
    if (!copy.is_committed) {
        return "The copy has not been committed, and a wait covers only copies that were committed before it. Copy, "
               "then commit, then wait.";
    }
    return fmt::format(
        "{} A wait with a count leaves that many of the newest groups under way, and a loop's last turn may have no "
        "newer one.",
        copy.thread == device::running_thread
            ? "The data is there only after a wait that covers this copy."
            : "Each thread must wait for its own copies first, and only then can a barrier tell the others. "
              "__syncthreads() does not wait for a copy.");
}

class AsyncCopyCheck : public Check {
public:
    explicit AsyncCopyCheck(const Context& context) : Check(context) {
        listen(context.events.accessed, &AsyncCopyCheck::check_access);
        listen(context.events.copy_started, &AsyncCopyCheck::start);
        listen(context.events.copy_landed, &AsyncCopyCheck::land);
    }

private:
    void check_access(Allocation& allocation, const Access& access) {
        if (access.timing == Access::Timing::CopyStarts) mark_asynchronous(site_number(access.pc));
        const std::vector<const AsyncCopy*>& awaited = shadow_of(allocation).awaited_copies;
        if (awaited.empty() || access.timing != Access::Timing::Now || !is_running_blocks(allocation)) return;
        for (Address at = access.address; at < access.address + access.size; ++at) {
            if (const AsyncCopy* copy = awaited[at - allocation.begin])
                return report(*copy, at, site_number(access.pc), verb(access.kind));
        }
    }

    /// The copies of a block that has ended are gone, though a stray pointer may still reach its memory.
    static bool is_running_blocks(const Allocation& allocation) {
        if (device::running_thread == nullptr) return false;
        const device::Block& block = *device::running_thread->block;
        return std::any_of(block.shared.begin(), block.shared.end(), [&](const device::SharedArray& array) {
            return array.allocation == &allocation && array.block_serial == block.serial;
        });
    }

    void start(const AsyncCopy& copy) {
        if (!is_running_blocks(*copy.target)) return;
        Shadow& shadow = shadow_of(*copy.target);
        const std::size_t begin = copy.to - copy.target->begin;
        const std::uint16_t site = site_number(copy.pc);
        shadow.awaited_copies.resize(copy.target->size);
        for (std::size_t at = 0; at < copy.size; ++at) {
            const AsyncCopy* earlier = std::exchange(shadow.awaited_copies[begin + at], &copy);
            if (earlier != nullptr && earlier->data[copy.to + at - earlier->to] != copy.data[at])
                report(*earlier, copy.to + at, site, "starts a copy to");
        }
        shadow.unwritten.assign(begin, begin + copy.size, true);
    }

    void land(const AsyncCopy& copy) {
        Shadow& shadow = shadow_of(*copy.target);
        const std::size_t begin = copy.to - copy.target->begin;
        if (shadow.awaited_copies.empty()) return;
        const auto awaited = shadow.awaited_copies.begin() + static_cast<std::ptrdiff_t>(begin);
        std::replace(awaited, awaited + copy.size, &copy, static_cast<const AsyncCopy*>(nullptr));
        if (std::count(awaited, awaited + copy.size, nullptr) == copy.size)
            shadow.unwritten.assign(begin, begin + copy.size, false);
        if (copy.source != nullptr && copy.source->live &&
            std::memcmp(copy.data.data(), device::pointer_to(copy.from), copy.source_bytes) != 0)
            report_changed_source(copy);
    }

    void report(const AsyncCopy& copy, Address address, std::uint16_t site, const char* deed) {
        const FaultKey key{Kind::Race, site, copy.pc};
        if (findings_.count_repeat(key) != nullptr) return;
        const Allocation& target = *copy.target;
        const bool is_own = copy.thread == device::running_thread;
        findings_.add(key,
                      {.place = site_place(site),
                       .message = fmt::format("the kernel {} {} while an asynchronous copy to it is under way", deed,
                                              element_name(target, buffer_of(target), address)),
                       .related = {{site_place(site_number(copy.pc)),
                                    fmt::format("That copy was started here, by {}",
                                                is_own ? "the same thread" : thread_name(*copy.thread))}},
                       .cause = missing_wait_cause(copy),
                       .on_gpu = kCopyOnGpu},
                      // One missing wait leaves every array of its stage unfinished.
                      {{target.serial}, tick_of(moment.phase_start)});
    }

    void report_changed_source(const AsyncCopy& copy) {
        const std::uint16_t site = site_number(copy.pc);
        const FaultKey key{Kind::Race, site, ~std::uint64_t{0}};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(key,
                      {.place = site_place(site),
                       .message = fmt::format("{} is changed while an asynchronous copy from it is under way",
                                              element_name(*copy.source, buffer_of(*copy.source), copy.from)),
                       .related = {{place_of(CallStack::here()), "The copy is waited for only here"}},
                       .cause = "The copy may read its source at any time until then. Wait before writing to it.",
                       .on_gpu = kCopyOnGpu},
                      {{copy.source->serial}});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(async_copies, AsyncCopyCheck)

}  // namespace clinic::checks
