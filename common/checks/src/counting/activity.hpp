#pragma once

#include "clinic/report/activity.hpp"

namespace clinic::checks {

/// Keeps a log of the host's calls and of the launches.
void start_activity();
report::Activity& activity();

}  // namespace clinic::checks
