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
    std::string call;           ///< The runtime function.
    device::CallStack origin;   ///< Where the program called it.
    device::Transfer transfer;  ///< What it copied.
};

/// The latest write to one part of a buffer.
struct Writer {
    std::uint16_t site = 0;          ///< The store in the kernel.
    dim3 grid;                       ///< Of the launch.
    dim3 block;                      ///< Of the launch.
    std::uint64_t block_number = 0;  ///< Of the writing thread's block.
    unsigned rank = 0;               ///< Of the writing thread.
    std::size_t earlier_copies = 0;  ///< How many copies had arrived before it.
    std::size_t begin = 0;  ///< From the first byte of the part that was written since the latest copy, to the last.
    std::size_t end = 0;    ///< One past that last byte.
};

/// Who wrote each part of a buffer. Kept only when pictures are wanted.
struct WrittenParts {
    std::size_t part_bytes = 0;   ///< The size of each part.
    std::vector<Writer> writers;  ///< One for each part.
};

/// The shadow memory of one allocation: all that the checks keep about it.
struct Shadow : device::Attachment {
    Address begin = 0;  ///< The allocation's first byte.
    /// For each size of access, from 1 to 16 bytes, how many cells are open to the fast path.
    std::array<std::size_t, 5> quick_cells{};
    /// The same for reads that need no record, since the running kernel only reads this buffer.
    std::array<std::size_t, 5> read_only_cells{};
    Record* cells = nullptr;     ///< Each cell's first record, then each one's second. Null where no race is possible.
    std::size_t cell_count = 0;  ///< The length of each of those two tables.
    const Record* stale_before = nullptr;  ///< Records older than this no longer matter.
    BitSet unwritten;                      ///< The bytes that nothing has written.
    std::uint16_t first_writer = 0;        ///< The site in a kernel that most lately wrote fresh bytes.

    /// The size of the smallest access so far, which is the precision that races need. 0 before the first.
    std::size_t cell_bytes = 0;
    std::vector<Arrival> arrivals;       ///< The latest few.
    std::size_t arrival_count = 0;       ///< All that there have been.
    std::uint64_t unwritten_source = 0;  ///< The allocation from which unwritten bytes were copied here.
    /// For each unwritten byte of shared or local memory, the label of the value that was stored there. Often empty.
    std::vector<abi::Label> labels;
    /// For each byte of shared memory, the copy that is on its way there. Such bytes also count as unwritten, which
    /// keeps them off the fast path. Often empty.
    std::vector<const device::AsyncCopy*> awaited_copies;
    const device::Thread* owner = nullptr;  ///< Of a local variable.
    const abi::Site* seen_as = nullptr;     ///< A site in a kernel that has a name for it.
    WrittenParts written_parts;             ///< For the buffer's picture.
    bool used_by_host_meanwhile = false;    ///< The host used it while work was under way.
    bool got_unset_host_memory = false;     ///< Words that the host never wrote were copied here.
    bool was_searched = false;              ///< For such words, in pinned memory that a kernel uses in place.
    bool is_only_read = false;              ///< All of it is written, and the running kernel writes none of it.

    Shadow() = default;
    Shadow(const Shadow&) = delete;
    Shadow& operator=(const Shadow&) = delete;
    ~Shadow() override;

    /// The records of one cell.
    Cell cell(std::size_t index) const { return {cells + index, &cell_count}; }
    /// Sends every access to the full checks.
    void close_fast_path() { quick_cells = read_only_cells = {}; }
};

/// The shadow memory of an allocation.
inline Shadow& shadow_of(const device::Allocation& allocation) { return static_cast<Shadow&>(*allocation.attachment); }

}  // namespace clinic::checks
