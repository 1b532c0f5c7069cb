#pragma once

#include "clinic/checks/access.hpp"

namespace clinic::checks {

/// Adds to each launch of the activity what its warps asked of the memory system.
void start_counters();
void count_access(const device::Allocation& allocation, const Access& access, std::uint16_t site);

}  // namespace clinic::checks
