/// @file
/// How much of a multiprocessor a launch can fill.
#pragma once

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// As limited by threads, blocks and shared memory. Registers are not modelled.
struct Occupancy {
    unsigned blocks = 0;  ///< That one multiprocessor holds at once.
    double percent = 0;   ///< Their warps, out of all that it has room for.
};

/// The theoretical occupancy, which does not depend on the size of the grid.
Occupancy occupancy_of(const Launch& launch);

}  // namespace clinic::device
