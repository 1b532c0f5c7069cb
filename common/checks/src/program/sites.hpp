// Numbers for the instructions that touch memory, small enough to keep one with every record.
#pragma once

#include "clinic/checks/shadow.hpp"
#include "clinic/report/place.hpp"

namespace clinic::checks {

/// The site of an access that is being made now. One in a library counts as the user's line that led there.
std::uint16_t site_number(Address pc);
report::Place site_place(std::uint16_t site);

/// The site starts asynchronous copies, whose races need other advice.
void mark_asynchronous(std::uint16_t site);
bool is_asynchronous(std::uint16_t site);

}  // namespace clinic::checks
