// __device__, __constant__ and __managed__ variables. As on a GPU, the host's `&variable` is only a name for one.
#pragma once

#include "clinic/device/allocation.hpp"

namespace clinic::device {

/// Refuses anything but the host's address of a device variable.
Allocation& variable_named_by(const void* symbol);

/// Each device has its own copy of every __device__ and __constant__ variable. This puts one device's in place.
void use_variables_of(int device);
/// Gives that device's their first values again.
void restore_variables(int device);

}  // namespace clinic::device
