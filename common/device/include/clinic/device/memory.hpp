// The life of allocations.
#pragma once

#include <vector>

#include "clinic/device/arena.hpp"

namespace clinic::device {

/// The allocation that `address` belongs to: by its slot, or else the variable or registered range that holds it.
Allocation* find_allocation(Address address);
/// The variable or registered range that starts closest below `address`.
Allocation* outside_allocation_before(Address address);

/// Gives null when the device is full. Rows are padded when `pitch` is not 0.
Allocation* allocate(Space space, std::size_t size, Address result_variable = 0, std::size_t pitch = 0,
                     std::size_t row_bytes = 0);
/// Makes memory that the program already has known to the device.
Allocation& adopt(Allocation description);
/// Frees an allocation, and remembers where.
void release(Allocation& allocation, const CallStack& at);

/// Live allocations other than shared memory and local variables, oldest first.
std::vector<Allocation*> live_allocations();
/// Of the current device.
std::size_t device_bytes_in_use();
/// A number that was not given out before.
std::uint64_t next_serial();

/// free or delete in a kernel, or by the host of an address in the arena.
void heap_free(Address address);
/// malloc in a kernel. Gives null when the heap is full.
void* heap_allocate(std::size_t size);

}  // namespace clinic::device
