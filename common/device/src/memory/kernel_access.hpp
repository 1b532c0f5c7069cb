#pragma once

#include "clinic/device/access.hpp"

namespace clinic::device {

/// Announces the running thread's access or its fault, and gives the allocation if there was none.
Allocation* admit_in_kernel(const Access& access, std::size_t alignment);

/// Announces the fault of an access that is not inside live memory, and makes it harmless or ends the kernel.
bool is_stray(const Allocation* allocation, const Access& access);

}  // namespace clinic::device
