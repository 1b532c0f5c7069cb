#pragma once

#include "clinic/device/threads.hpp"
#include "clinic/device/work.hpp"

namespace clinic::device {

/// Refuses a pointer that is not a kernel.
Kernel& kernel_of(const void* function);

/// Refuses a launch that a GPU would refuse. Otherwise it copies the arguments and gives the action that runs it.
Action prepare_launch(const void* function, dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes);

}  // namespace clinic::device
