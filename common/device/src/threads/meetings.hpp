// The places where threads wait for each other: barriers and warp operations. A function that returns a flag says
// whether it woke any thread.
#pragma once

#include <span>

#include "clinic/device/threads.hpp"

namespace clinic::device {

void release_barrier(Block& block);
bool release_groups(Block& block);
/// Those that lack only threads which have exited.
bool release_numbered_barriers(Block& block);
bool release_grid_barrier(std::span<Block* const> blocks);

/// Completes each operation of the warp for which all lanes have arrived.
void complete_warp_operations(Block& block, unsigned warp);
/// Nothing else can run, so the lanes that have reached __activemask are all that will.
bool settle_active_masks(Block& block);
/// Announces an operation that waits for lanes which never come, and completes it without them.
bool force_stuck_warp(Block& block);

/// The return address of the runtime's function in which the thread waits.
inline Address wait_pc(const Thread& thread) { return pointer_to<Address>(thread.wait_frame)[1]; }

}  // namespace clinic::device
