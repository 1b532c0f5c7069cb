#pragma once

#include "clinic/checks/shadow.hpp"
#include "clinic/device/events.hpp"

namespace clinic::checks {

/// Gives each allocation its shadow, and keeps it in step with the allocation's life.
void keep_shadows(device::Events& events);

}  // namespace clinic::checks
