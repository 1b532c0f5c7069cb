// What a barrier object needs of a thread's asynchronous copies.
#pragma once

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// All copies that one thread has started up to some moment.
struct CopiesSoFar {
    const Thread* thread = nullptr;
    std::uint64_t count = 0;
};

/// The running thread leaves its copies to a barrier.
CopiesSoFar hand_over_copies();
/// The barrier's own order stands for these, so their ends are not announced as accesses.
void land_copies(CopiesSoFar copies);

}  // namespace clinic::device
