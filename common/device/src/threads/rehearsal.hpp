// Which thread takes a lock first decides which fences matter, so one order can hide a race. A kernel that synchronises
// through atomics is therefore rehearsed in other orders before it runs.
#pragma once

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// Runs the launch for the listeners of `events.rehearsal` alone, and then undoes all that it wrote. A fault, a hang
/// or the end of the kernel's allowance of accesses ends a rehearsal in silence.
void rehearse(const Launch& launch);

}  // namespace clinic::device
