// __device__, __constant__ and __managed__ variables. On a GPU the host's `&variable` is only a name for the
// variable; here both sides see one address, so we keep track of whether the host came by it properly.
#pragma once

#include "clinic/device/allocation.hpp"

namespace clinic::device {

/// Refuses anything but the host's address of a device variable.
Allocation& variable_named_by(const void* symbol);

/// These bytes came from the device, so a variable's address among them is a real device pointer.
void notice_variable_addresses(Address begin, std::size_t bytes);

/// Gives each __device__ and __constant__ variable the value that it started with.
void restore_variables();

}  // namespace clinic::device
