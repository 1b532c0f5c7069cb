// The tables that hold the race check's records.
#pragma once

#include "races/record_sets.hpp"

namespace clinic::checks {

/// Gives the allocation cells of this size, which is smaller than any that it had.
void divide_cells(const device::Allocation& allocation, std::size_t cell_bytes, RecordSets& sets);
void drop_cells(Shadow& shadow);

}  // namespace clinic::checks
