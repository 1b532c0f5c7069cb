#pragma once

#include <array>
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
    /// For each size of access, from 1 to 16 bytes, how many cells are open to the short path.
    std::array<std::size_t, 5> quick_cells{};
    Record* cells = nullptr;  ///< Each cell's first record, then each one's second. Null where no race is possible.
    std::size_t cell_count = 0;
    const Record* stale_before = nullptr;
    BitSet unwritten;
    std::uint16_t first_writer = 0;  ///< The site in a kernel that most lately wrote fresh bytes.

    /// The size of the smallest access so far, which is the precision that races need. 0 before the first.
    std::size_t cell_bytes = 0;
    std::vector<Arrival> arrivals;  ///< The latest few.
    std::size_t arrival_count = 0;
    std::uint64_t unwritten_source = 0;  ///< The allocation from which unwritten bytes were copied here.
    bool used_by_host_meanwhile = false;

    Shadow() = default;
    Shadow(const Shadow&) = delete;
    Shadow& operator=(const Shadow&) = delete;
    ~Shadow() override;

    Cell cell(std::size_t index) const { return {cells + index, &cell_count}; }
    void close_short_path() { quick_cells = {}; }
};

inline Shadow& shadow_of(const device::Allocation& allocation) { return static_cast<Shadow&>(*allocation.attachment); }

}  // namespace clinic::checks
