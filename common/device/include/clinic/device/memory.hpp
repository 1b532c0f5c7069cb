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
void release(Allocation& allocation, const CallStack& at);

/// Live allocations other than shared memory and local arrays, oldest first.
std::vector<Allocation*> live_allocations();
std::size_t device_bytes_in_use();
std::uint64_t next_serial();

/// For a variable that the translator cannot announce: a static in a device function, or a variable template.
Allocation* adopt_unannounced_variable(Address address);

/// malloc in a kernel. Gives null when the heap is full.
void* heap_allocate(std::size_t size);
/// free or delete of an address in the arena, by the host or by a kernel.
void heap_free(Address address);

}  // namespace clinic::device
