// The records of a cell that needs more than two.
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

void start_record_sets();

/// The cell's live records. Change them, and then call `store_records`.
RecordSet& load_records(const Shadow& shadow, Cell cell);
void store_records(const Shadow& shadow, Cell cell, RecordSet& records);
/// For a cell of a table that is to replace the shadow's.
void copy_records(const Shadow& shadow, Cell cell, const RecordSet& records);

}  // namespace clinic::checks
