// Numbers for the instructions that touch memory, small enough to keep one with every record.
#pragma once

#include "clinic/checks/access.hpp"
#include "clinic/report/place.hpp"

namespace clinic::checks {

void start_sites();

/// The site of an access that is being made now. One in a library counts as the user's line that called it.
std::uint16_t site_number(Address pc);
report::Place site_place(std::uint16_t site);

/// Lets the next access from `pc` try the short path.
void remember_target(Address pc, Shadow& shadow);

/// A check that needs to see every access asks, and takes its request back with -1.
void request_every_access(int requests);

}  // namespace clinic::checks
