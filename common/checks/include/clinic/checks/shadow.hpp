#pragma once

#include <vector>

#include "clinic/checks/bit_set.hpp"
#include "clinic/checks/race_cell.hpp"
#include "clinic/device/transfer.hpp"

namespace clinic::checks {

using device::Address;

/// A copy or memset into an allocation.
struct Arrival {
    std::string call;
    device::CallStack origin;
    device::Transfer transfer;
};

/// What the checks keep about one allocation.
struct Shadow : device::Attachment {
    Address begin = 0;
    /// An access below this offset, of one whole cell, may take the short path. 0 sends all down the long one.
    std::size_t quick_bytes = 0;
    /// The size of the smallest access so far, which is the precision that races need. 0 before the first.
    std::size_t cell_bytes = 0;
    Cell* cells = nullptr;  ///< Null where no race is possible.
    const Record* stale_before = nullptr;
    BitSet unwritten;
    std::uint16_t first_writer = 0;  ///< The site in a kernel that most lately wrote fresh bytes.

    std::size_t cell_count = 0;
    std::vector<Arrival> arrivals;  ///< The latest few.
    std::size_t arrival_count = 0;
    std::uint64_t unwritten_source = 0;  ///< The allocation from which unwritten bytes were copied here.
    bool used_by_host_meanwhile = false;

    Shadow() = default;
    Shadow(const Shadow&) = delete;
    Shadow& operator=(const Shadow&) = delete;
    ~Shadow() override;
};

inline Shadow& shadow_of(const device::Allocation& allocation) { return static_cast<Shadow&>(*allocation.attachment); }

}  // namespace clinic::checks
