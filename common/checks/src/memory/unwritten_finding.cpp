#include "memory/unwritten_finding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "memory/buffer_pictures.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

constexpr const char* kUnsetHostCause =
    "The host never set this value. Memory from malloc, new or cudaMallocHost does not start at zero, and nor does a "
    "local variable.";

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

}  // namespace

void explain_unwritten(Finding& finding, const Allocation& allocation, std::size_t access_bytes) {
    const Shadow& shadow = shadow_of(allocation);
    const Buffer buffer = buffer_of(allocation, access_bytes);
    finding.related.push_back(allocation_note(allocation, buffer));
    finding.buffer = picture_of(allocation, buffer);
    finding.on_gpu = kUnwrittenOnGpu;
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
                         shadow.unwritten_source != 0 || shadow.got_unset_host_memory
                             ? ", from memory that was not all written either"
                             : "")});
        finding.cause = short_copy_cause(allocation, transfer, buffer.element_bytes);
        if (finding.cause.empty() && shadow.got_unset_host_memory) finding.cause = kUnsetHostCause;
    } else if (shadow.got_unset_host_memory) {
        finding.cause = kUnsetHostCause;
    } else if (shadow.first_writer != 0) {
        finding.related.push_back({site_place(shadow.first_writer), "Other parts of it were written here"});
        finding.cause = allocation.space == device::Space::Shared
                            ? "A slot that no thread filled is used here. Look at the halo, and at the threads that a "
                              "guard leaves out."
                            : short_grid_cause(allocation, buffer.element_bytes);
    } else if (allocation.space == device::Space::Shared) {
        finding.cause = "Shared memory does not start at zero. Each block must write it before reading it.";
    } else if (allocation.space == device::Space::Local) {
        finding.cause = kUnsetLocalCause;
    } else {
        finding.cause =
            "Nothing had been written to it yet. Fresh device memory is not cleared: copy the data in, or use "
            "cudaMemset.";
    }
}

}  // namespace clinic::checks
