#pragma once

#include <array>
#include <vector>

#include "clinic/checks/bit_set.hpp"
#include "clinic/checks/race_cell.hpp"
#include "clinic/device/async_copy.hpp"
#include "clinic/device/transfer.hpp"

namespace clinic::checks {

using device::Access;
using device::Address;

/// A copy or memset into an allocation.
struct Arrival {
    std::string call;
    device::CallStack origin;
    device::Transfer transfer;
};

/// The latest write to one part of a buffer.
struct Writer {
    std::uint16_t site = 0;
    dim3 grid;
    dim3 block;
    std::uint64_t block_number = 0;
    unsigned rank = 0;
    std::size_t earlier_copies = 0;
    std::size_t begin = 0;  ///< From the first byte of the part that was written since the latest copy, to the last.
    std::size_t end = 0;
};

/// Who wrote each part of a buffer. Kept only when pictures are wanted.
struct WrittenParts {
    std::size_t part_bytes = 0;
    std::vector<Writer> writers;
};

/// The shadow memory of one allocation: all that the checks keep about it.
struct Shadow : device::Attachment {
    Address begin = 0;
    /// For each size of access, from 1 to 16 bytes, how many cells are open to the fast path.
    std::array<std::size_t, 5> quick_cells{};
    /// The same for reads that need no record, since the running kernel only reads this buffer.
    std::array<std::size_t, 5> read_only_cells{};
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
    /// For each unwritten byte of shared or local memory, the label of the value that was stored there. Often empty.
    std::vector<abi::Label> labels;
    /// For each byte of shared memory, the copy that is on its way there. Such bytes also count as unwritten, which
    /// keeps them off the fast path. Often empty.
    std::vector<const device::AsyncCopy*> awaited_copies;
    const device::Thread* owner = nullptr;  ///< Of a local variable.
    const abi::Site* seen_as = nullptr;     ///< A site in a kernel that has a name for it.
    WrittenParts written_parts;
    bool used_by_host_meanwhile = false;
    bool got_unset_host_memory = false;  ///< Words that the host never wrote were copied here.
    bool was_searched = false;           ///< For such words, in pinned memory that a kernel uses in place.
    bool is_only_read = false;           ///< All of it is written, and the running kernel writes none of it.

    Shadow() = default;
    Shadow(const Shadow&) = delete;
    Shadow& operator=(const Shadow&) = delete;
    ~Shadow() override;

    Cell cell(std::size_t index) const { return {cells + index, &cell_count}; }
    void close_fast_path() { quick_cells = read_only_cells = {}; }
};

inline Shadow& shadow_of(const device::Allocation& allocation) { return static_cast<Shadow&>(*allocation.attachment); }

}  // namespace clinic::checks
