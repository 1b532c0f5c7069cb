// The accesses that the runtime makes in place of an instruction of the running thread, such as a load of a tile. They
// are checked and counted as the thread's own, at the user's line, and their values keep their labels.
#pragma once

#include <span>

#include "clinic/device/access.hpp"

namespace clinic::device {

struct LabelledBits {
    Bits bits = 0;
    abi::Label label = 0;
};

/// The innermost return address in the user's code.
Address users_call();

/// An access of the call that returns to `pc`, whose address must be a multiple of `alignment`.
Access access_for_call(Address pc, AccessKind kind, Address address, std::size_t size, std::size_t alignment);

/// Reads `size` bytes with no check, since some lane announces the access. Gives zero outside `allocation`.
LabelledBits peek(Allocation* allocation, Address pc, Address address, std::size_t size);

/// One access for all the values, which have `size` bytes each and lie side by side.
void load_values(Address pc, Address address, std::size_t size, std::span<LabelledBits> values);
void store_values(Address pc, Address address, std::size_t size, std::span<const LabelledBits> values,
                  std::size_t alignment = 1, bool is_copy = false);

}  // namespace clinic::device
