// Where the records of the race check are kept.
#pragma once

#include <array>
#include <vector>

#include "clinic/checks/shadow.hpp"

namespace clinic::checks {

/// The records of one cell, in a list for each kind. All kinds of write share a list.
struct RecordSet {
    std::array<std::vector<Record>, 5> lists;

    std::vector<Record>& of(AccessKind kind) {
        return lists[static_cast<std::size_t>(std::min(kind, AccessKind::Write))];
    }
};

void start_cells();

/// Makes the cells small enough that this access covers whole ones.
void fit_cells(const device::Allocation& allocation, std::size_t offset, std::size_t size);
void drop_cells(Shadow& shadow);

/// The cell's live records. Change them, and then call `store_records`.
RecordSet& load_records(const Shadow& shadow, Cell cell);
void store_records(const Shadow& shadow, Cell cell, RecordSet& records);

}  // namespace clinic::checks
