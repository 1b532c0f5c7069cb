// The tables that hold the race check's records.
#pragma once

#include "clinic/checks/shadow.hpp"

namespace clinic::checks {

/// Makes the cells small enough that this access covers whole ones.
void fit_cells(const device::Allocation& allocation, std::size_t offset, std::size_t size);
void drop_cells(Shadow& shadow);

}  // namespace clinic::checks
