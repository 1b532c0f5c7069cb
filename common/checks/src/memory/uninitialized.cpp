#include "memory/uninitialized.hpp"

#include <fmt/core.h>

#include <cstring>
#include <map>

#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "memory/buffer_pictures.hpp"
#include "memory/host_unwritten.hpp"
#include "program/sites.hpp"
#include "program/source_line.hpp"
#include "rerun.hpp"
#include "streams/missing_sync.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kArrivalsKept = 4;

std::string short_copy_cause(const Allocation& allocation, const device::Transfer& transfer,
                             std::size_t element_bytes) {
    const bool has_rows = transfer.height > 1 || transfer.depth > 1;
    const std::size_t wanted =
        has_rows ? (allocation.pitch != 0 ? allocation.row_bytes : transfer.to.pitch) : allocation.size;
    if (element_bytes > 1 && transfer.width * element_bytes == wanted) {
        return fmt::format(
            "{} is the number of elements{}, and the call counts bytes. Multiply by the size of an element, {}.",
            transfer.width, has_rows ? " in a row" : "", element_bytes);
    }
    if (!has_rows && transfer.width == sizeof(void*)) {
        return "8 bytes is the size of a pointer. sizeof(pointer) does not give the size of the array that it points "
               "to.";
    }
    if (has_rows && allocation.pitch != 0 && transfer.to.pitch != allocation.pitch) {
        return fmt::format("The call put the rows {} bytes apart, and the allocation's pitch is {}.", transfer.to.pitch,
                           allocation.pitch);
    }
    return {};
}

std::string short_grid_cause(const Allocation& allocation, std::size_t element_bytes) {
    const BitSet& unwritten = shadow_of(allocation).unwritten;
    const std::size_t written = unwritten.find(0, unwritten.size(), true);
    const bool stops_after_whole_warps = written != 0 && written % (element_bytes * device::kWarpSize) == 0 &&
                                         written + unwritten.count() == unwritten.size();
    if (!stops_after_whole_warps || allocation.space == device::Space::Local) return {};
    return fmt::format("The writes stop after {}. Does the launch have enough threads for the rest?",
                       counted(written / element_bytes, "element"));
}

Finding unwritten_use(const Allocation& allocation, const Access& access, std::uint16_t site, bool partly) {
    const Buffer buffer = buffer_of(allocation, access.size);
    Finding finding{
        .place = place_of_access(site),
        .message = fmt::format("{} {} {}, which was never {}written", actor_now(), verb(access.kind),
                               element_name(allocation, buffer, access.address), partly ? "completely " : "")};
    explain_unwritten(finding, allocation, access.size);
    return finding;
}

/// g++ announces `a = b` for a structure as a write and then, a few instructions on, a read.
bool is_source_of_latest_write(const Access& access) {
    constexpr Address kSameStatement = 40;
    return access.pc - path.latest_write_pc < kSameStatement && place_of(access.pc) == place_of(path.latest_write_pc);
}

bool ends_a_copy(const Allocation& allocation, Address first_unwritten) {
    const std::vector<Arrival>& arrivals = shadow_of(allocation).arrivals;
    return std::any_of(arrivals.begin(), arrivals.end(), [&](const Arrival& arrival) {
        return arrival.transfer.to.address + arrival.transfer.width == first_unwritten;
    });
}

/// clang sets a bit-field by loading its word and storing it again.
bool sets_bit_field(const Allocation& allocation, const Access& access, std::uint16_t site) {
    static std::map<Address, bool> known;
    const auto [entry, is_new] = known.try_emplace(access.pc);
    if (is_new && !access.is_aggregate) {
        const SourceLine line(site_place(site));
        for (const Object& pointer : pointers_into(allocation, CallStack::here())) {
            entry->second |= pointer.has_bit_fields && line.assigns_through(pointer.name);
        }
    }
    return entry->second;
}

void check_unwritten_read(Allocation& allocation, const Access& access, std::uint16_t site) {
    const Shadow& shadow = shadow_of(allocation);
    const std::size_t begin = access.address - allocation.begin;
    const std::size_t end = begin + access.size;
    const std::size_t first = shadow.unwritten.find(begin, end, true);
    const std::size_t run_end = shadow.unwritten.find(first, end, false);
    const bool partly = first != begin || run_end != end;
    if (!holds_fresh_pattern(allocation.begin + first, run_end - first)) return;

    const bool in_kernel = device::running_thread != nullptr;
    if (in_kernel && access.kind == AccessKind::Read && is_source_of_latest_write(access)) {
        Allocation* target = device::find_allocation(path.latest_write);
        if (target != nullptr && target->live && target->contains(path.latest_write, access.size)) {
            return carry_written_state({target, path.latest_write}, {&allocation, access.address}, access.size);
        }
    }
    // Padding is unwritten too, and a local copy of a structure is out of our sight.
    const bool may_be_unused =
        (access.is_aggregate || partly) && !(partly && ends_a_copy(allocation, allocation.begin + first));
    if (may_be_unused && !in_kernel && access.pc != 0) return;
    // The work that the host forgot to wait for may be about to write it, and that is another finding.
    if (!in_kernel && running_work() == nullptr && device::has_pending_work) return;

    const FaultKey key{Kind::Uninitialized, site};
    if (count_repeat(key) != nullptr || (in_kernel && sets_bit_field(allocation, access, site))) return;
    const Evidence evidence{
        {allocation.serial, shadow.unwritten_source != 0 ? shadow.unwritten_source : allocation.serial},
        thread_episode()};
    if (!may_be_unused || !in_kernel)
        return add_finding(key, unwritten_use(allocation, access, site, partly), evidence);
    const auto describe = [&] { return Suspicion{unwritten_use(allocation, access, site, partly), evidence}; };
    if (const std::optional<unsigned char> other = try_other_values(key, describe)) {
        shadow.unwritten.for_each_run(begin, end, [&](std::size_t from, std::size_t to) {
            std::memset(device::pointer_to(allocation.begin + from), *other, to - from);
        });
    }
}

void follow_transfer(const device::Transfer& transfer) {
    transfer.for_each_row([&](Address to, Address from, std::size_t bytes) {
        carry_written_state({transfer.to.allocation, to}, {transfer.from.allocation, transfer.fill ? 0 : from}, bytes);
    });
    if (transfer.to.allocation == nullptr || running_work() == nullptr) return;
    Shadow& shadow = shadow_of(*transfer.to.allocation);
    if (shadow.arrivals.size() == kArrivalsKept) shadow.arrivals.erase(shadow.arrivals.begin());
    shadow.arrivals.push_back({running_work()->action.name, running_work()->action.origin, transfer});
    ++shadow.arrival_count;
}

}  // namespace

bool holds_fresh_pattern(Address begin, std::size_t size) {
    const auto* bytes = device::pointer_to<unsigned char>(begin);
    return std::all_of(bytes, bytes + size, [](unsigned char byte) { return is_poison(byte); });
}

void explain_unwritten(Finding& finding, const Allocation& allocation, std::size_t access_bytes) {
    const Shadow& shadow = shadow_of(allocation);
    const Buffer buffer = buffer_of(allocation, access_bytes);
    finding.related.push_back(allocation_note(allocation, buffer));
    finding.buffer = picture_of(allocation, buffer);
    finding.on_gpu = "On a GPU this raises no error: the program uses whatever the memory held, often zeros.";
    if (!shadow.arrivals.empty()) {
        const Arrival& latest = shadow.arrivals.back();
        const device::Transfer& transfer = latest.transfer;
        const std::size_t rows = transfer.height * transfer.depth;
        const bool is_only = shadow.arrival_count == 1 && shadow.first_writer == 0;
        finding.related.push_back(
            {place_of(latest.origin),
             fmt::format("The {} {} {}{}{}", is_only ? "only write to it" : "latest copy or memset",
                         transfer.fill ? "set" : "copied", rows > 1 ? counted(rows, "row") + " of " : "",
                         counted(transfer.width, "byte"),
                         shadow.unwritten_source != 0 ? ", from memory that was not all written either" : "")});
        finding.cause = short_copy_cause(allocation, transfer, buffer.element_bytes);
    } else if (shadow.first_writer != 0) {
        finding.related.push_back({site_place(shadow.first_writer), "Other parts of it were written here"});
        finding.cause = allocation.space == device::Space::Shared
                            ? "Every slot that is read needs a value first, even if that value is then thrown away. "
                              "Look at the halo, and at the threads that a guard leaves out."
                            : short_grid_cause(allocation, buffer.element_bytes);
    } else if (allocation.space == device::Space::Shared) {
        finding.cause = "Shared memory does not start at zero. Each block must write it before reading it.";
    } else if (allocation.space == device::Space::Local) {
        finding.cause = "A local variable does not start at zero, unless it is declared with = 0 or = {}.";
    } else {
        finding.cause =
            "Nothing had been written to it yet. Fresh device memory is not cleared: copy the data in, or use "
            "cudaMemset.";
    }
}

void check_written(Allocation& allocation, const Access& access, std::uint16_t site) {
    Shadow& shadow = shadow_of(allocation);
    const std::size_t begin = access.address - allocation.begin;
    if (!shadow.unwritten.any(begin, begin + access.size)) return;
    const bool stores = access.kind > AccessKind::Poll;
    const bool only_stores = stores && (access.kind == AccessKind::Write || access.is_aggregate);
    if (!only_stores) check_unwritten_read(allocation, access, site);
    if (!stores) return;
    shadow.unwritten.assign(begin, begin + access.size, false);
    if (site != 0) shadow.first_writer = site;
}

void carry_written_state(CopyEnd to, CopyEnd from, std::size_t size) {
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    UnwrittenOrigin origin;
    if (from.allocation != nullptr) {
        const std::size_t offset = from.address - from.allocation->begin;
        shadow_of(*from.allocation)
            .unwritten.for_each_run(offset, offset + size, [&](std::size_t begin, std::size_t end) {
                runs.emplace_back(begin - offset, end - offset);
            });
        origin = {from.allocation, from.allocation->serial, from.address};
    } else if (from.address != 0) {
        origin = find_unwritten_on_host(from.address, size, runs);
    }
    if (to.allocation == nullptr) return set_unwritten_on_host(to.address, size, runs, origin);

    Shadow& shadow = shadow_of(*to.allocation);
    const std::size_t offset = to.address - to.allocation->begin;
    shadow.unwritten.assign(offset, offset + size, false);
    for (const auto& [begin, end] : runs) shadow.unwritten.assign(offset + begin, offset + end, true);
    if (!runs.empty()) shadow.unwritten_source = origin.serial;
}

void start_uninitialized_check() { device::events.transferred.connect(follow_transfer); }

}  // namespace clinic::checks
