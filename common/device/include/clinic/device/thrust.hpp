// Thrust's algorithms run on the host here, and on the device on a GPU.
#pragma once

#include "clinic/device/call_stack.hpp"

namespace clinic::device {

/// Whether a host access is really the device's. Call it with the device locked.
bool is_inside_thrust(const CallStack& stack);

}  // namespace clinic::device
