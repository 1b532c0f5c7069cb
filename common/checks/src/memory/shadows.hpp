#pragma once

#include "clinic/checks/shadow.hpp"

namespace clinic::checks {

/// Gives each allocation its shadow, and keeps it in step with the allocation's life.
void start_shadows();

}  // namespace clinic::checks
