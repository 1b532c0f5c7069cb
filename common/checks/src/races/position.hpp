// A point in a thread's run.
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

}  // namespace clinic::checks
