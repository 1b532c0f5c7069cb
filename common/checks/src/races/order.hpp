// Happens-before between the threads of one launch.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "clinic/checks/race_cell.hpp"
#include "clinic/device/threads.hpp"

namespace clinic::checks {

/// For threads [first, first + ticks.size()) of a block: the tick before which each one's accesses are known.
struct PartialOrder {
    unsigned first = 0;
    std::vector<Tick> ticks;
};

/// A point in one thread's run, with all that barriers and warp operations have put before it.
struct Position {
    unsigned rank = 0;
    Tick tick = 0;
    Tick barrier = 0;
    Tick warp_sync = 0;  ///< Of the latest operation of the whole warp.
    std::shared_ptr<const PartialOrder> partial;

    /// For something that a thread of the same block did at `when`.
    bool follows(unsigned other, Tick when) const {
        if (when < barrier || (other == rank && when < tick)) return true;
        if (other / device::kWarpSize == rank / device::kWarpSize && when < warp_sync) return true;
        return partial && other - partial->first < partial->ticks.size() &&
               when < partial->ticks[other - partial->first];
    }
};

void start_order();

/// The number of the block in which an access of this launch was made.
std::uint64_t block_of(Record record);
bool has_passed_barrier(const device::Block& block);
bool has_block_fenced();
bool is_in_running_block(Record record);
/// Whether its own order, barriers or warp operations put the access before the running thread's next one.
bool is_locally_ordered(Record record);
/// The same, through fences and flags as well.
bool is_ordered(Record record);
/// Threads of one block for which this is the same have learnt the same through flags.
const void* running_threads_knowledge();

/// The running thread writes a flag, and passes on what it has fenced.
void release_through(device::Address flag, device::Scope scope);
/// The running thread reads a flag. The reader's own fence is not asked for: see docs/findings/race.md.
void acquire_through(device::Address flag);
/// The widest fence that the access's block made after it, to explain why it was not enough.
std::optional<device::Scope> widest_fence_after(Record record);

}  // namespace clinic::checks
