#include <fmt/core.h>

#include <set>

#include "clinic/device/memory.hpp"
#include "clinic/device/scheduling.hpp"
#include "findings.hpp"
#include "memory/stray_access.hpp"
#include "program/source_line.hpp"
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

void check_copied_vector(const Allocation& allocation, const Access& access) {
    static std::set<Address> loosely_aligned_sites;
    const bool has_vector_size = access.size == 4 || access.size == 8 || access.size == 16;
    if (!has_vector_size || access.address % access.size == 0 || !loosely_aligned_sites.insert(access.pc).second)
        return;
    const SourceLine line(place_of(access.pc));
    if (line.mentions("memcpy") || line.mentions("memset")) return;

    for (const Object& pointer : pointers_into(allocation, CallStack::here())) {
        const bool is_used_here = line.mentions(pointer.name) && value_of(pointer) % access.size != 0;
        if (is_used_here && pointer.declared_alignment == access.size)
            check_alignment(access.address, access.size, "a vector type");
    }
    // A pointer that is cast and used at once has no variable.
    constexpr std::array<std::pair<std::string_view, std::size_t>, 8> kVectorTypes = {{{"char4", 4},
                                                                                       {"short2", 4},
                                                                                       {"short4", 8},
                                                                                       {"int2", 8},
                                                                                       {"float2", 8},
                                                                                       {"int4", 16},
                                                                                       {"float4", 16},
                                                                                       {"double2", 16}}};
    for (const auto& [name, size] : kVectorTypes) {
        if (size == access.size && line.has_pointer_to(name))
            check_alignment(access.address, size, fmt::format("`{}`", name).c_str());
    }
}

}  // namespace clinic::checks
