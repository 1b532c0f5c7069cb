#pragma once

#include "clinic/device/work.hpp"

namespace clinic::device {

/// A program may wait for its callback with a semaphore or a flag, and no CUDA call. This sees to it that the work up
/// to `time` runs in the end all the same. Call it with the device locked.
void run_even_if_never_awaited(const Clock& time);

}  // namespace clinic::device
