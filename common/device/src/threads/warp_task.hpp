// Work that all 32 lanes of a warp must do at once, as on the tensor cores.
#pragma once

#include <span>

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// One lane's part. Each kind of task derives from it to add the lane's operands and results.
struct WarpTask {
    using Lanes = std::span<WarpTask* const, kWarpSize>;

    const char* operation = "";
    Address pc = 0;  ///< In the user's code.
    /// Runs once, and only if all lanes have come to the same call.
    void (*combine)(Lanes lanes) = nullptr;
    const Thread* thread = running_thread;
    bool is_done = false;
};

/// Waits for the other lanes. False if the warp did not come together, which has then been announced.
bool join_warp(WarpTask& task);

/// For the scheduler: these lanes wait in `join_warp`, and no more will come.
void run_warp_task(Block& block, unsigned warp, unsigned members);

}  // namespace clinic::device
