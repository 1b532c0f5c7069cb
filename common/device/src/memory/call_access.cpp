#include "memory/call_access.hpp"

#include <cstring>

#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"

namespace clinic::device {

Address users_call() {
    const CallStack stack = CallStack::here();
    // A library's kernel has no frame of the user's.
    return stack.begin() != stack.end() ? stack.begin()->pc : address_of(__builtin_return_address(0));
}

Access access_for_call(Address pc, AccessKind kind, Address address, std::size_t size, std::size_t alignment) {
    static constexpr std::array<abi::Site, 5> kSites{
        {{.alignment = 1}, {.alignment = 2}, {.alignment = 4}, {.alignment = 8}, {.alignment = 16}}};
    return {address, size, kind, pc, &kSites.at(std::countr_zero(alignment)), address, kind == AccessKind::Read};
}

LabelledBits peek(Allocation* allocation, Address pc, Address address, std::size_t size) {
    LabelledBits value;
    if (allocation == nullptr || !allocation->live || !allocation->contains(address, size)) return value;
    std::memcpy(&value.bits, pointer_to(address), size);
    const Access part{address, size, AccessKind::Read, pc};
    events.label_wanted(*allocation, part);
    value.label = part.label;
    return value;
}

void load_values(Address pc, Address address, std::size_t size, std::span<LabelledBits> values) {
    Access access = access_for_call(pc, AccessKind::Read, address, size * values.size(), 1);
    Allocation* allocation = access_in_kernel(access, 0);
    for (LabelledBits& value : values) {
        value = access.label != 0 ? peek(allocation, pc, address, size) : LabelledBits{};
        std::memcpy(&value.bits, pointer_to(address), size);
        address += size;
    }
}

void store_values(Address pc, Address address, std::size_t size, std::span<const LabelledBits> values,
                  std::size_t alignment, bool is_copy) {
    Access access = access_for_call(pc, AccessKind::Write, address, size * values.size(), alignment);
    Allocation* allocation = access_in_kernel(access, 0);
    access.size = size;
    access.is_copy = is_copy;
    for (const LabelledBits& value : values) {
        std::memcpy(pointer_to(access.address), &value.bits, size);
        access.label = value.label;
        if (value.label != 0 && allocation != nullptr) events.label_stored(*allocation, access);
        access.address += size;
    }
}

}  // namespace clinic::device
