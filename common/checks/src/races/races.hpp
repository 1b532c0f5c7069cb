#pragma once

#include "clinic/checks/access.hpp"

namespace clinic::checks {

void start_races();

/// The access lies inside the allocation, and covers whole cells.
void check_race(const device::Allocation& allocation, const Access& access, std::uint16_t site);
/// The running thread's atomic. When it uses the result, it has seen every earlier atomic on that address.
void note_atomic(Address address, bool result_used);
/// The running thread is about to do an atomicCAS here.
void note_compare_and_swap(const device::Allocation& allocation, Address address);

}  // namespace clinic::checks
