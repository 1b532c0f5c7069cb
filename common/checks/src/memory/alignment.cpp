#include <fmt/core.h>

#include "clinic/device/memory.hpp"
#include "clinic/device/scheduling.hpp"
#include "findings.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

void check_alignment(Address address, std::size_t alignment, const char* type) {
    if (device::running_thread == nullptr || address % alignment == 0) return;
    const Allocation* allocation = device::find_allocation(address);
    // A pointer that was never set is often misaligned too, and the access will say so more usefully.
    if (allocation == nullptr && !device::is_on_device_stack(address)) return;

    std::string what = type;
    std::replace(what.begin(), what.end(), '\'', '`');
    for (const std::string_view noise : {"const ", "struct "}) {
        if (const std::size_t at = what.find(noise); at != std::string::npos) what.erase(at, noise.size());
    }
    Finding finding{
        .place = place_of(CallStack::here()),
        .message = fmt::format("the kernel uses {} at an address that is not a multiple of {} bytes", what, alignment),
        .cause =
            "A cast changes a pointer's type and not its alignment. Allocations start well aligned, so look at "
            "the offset that was added.",
        .on_gpu = "On a GPU the kernel ends with a misaligned address, and every later call fails."};
    if (allocation != nullptr) {
        const Buffer buffer = buffer_of(*allocation);
        finding.related.push_back(
            {buffer.place,
             fmt::format("The address is {} into {}", counted(address - allocation->begin, "byte"), buffer.name)});
    }
    add_finding({Kind::Misaligned, user_pc(CallStack::here())}, std::move(finding), {{subject_of(address)}});
    device::abandon_kernel(cudaErrorMisalignedAddress);
}

}  // namespace clinic::checks
