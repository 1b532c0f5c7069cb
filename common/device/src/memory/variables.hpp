// __device__, __constant__ and __managed__ variables. As on a GPU, the host's `&variable` is only a name for one.
#pragma once

#include "clinic/device/allocation.hpp"

namespace clinic::device {

/// Refuses anything but the host's address of a device variable.
Allocation& variable_named_by(const void* symbol);

/// Gives each __device__ and __constant__ variable the value that it started with.
void restore_variables();

}  // namespace clinic::device
