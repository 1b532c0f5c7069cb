// The device as a whole.
#pragma once

#include <cstdint>
#include <mutex>

#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

/// The most GPUs that can be simulated.
inline constexpr int kMostDevices = 16;

/// How the simulated device is set up.
struct Options {
    std::uint64_t memory_bytes = std::uint64_t{4} << 30;  ///< How much can be allocated.
    /// Blocks run last to first, and a thread lets the others run after each atomic.
    bool other_order = false;
    bool skip_kernels = false;  ///< Launches succeed and do nothing.
    /// Without it the device judges no access and announces none, and may run a kernel on all cores.
    bool follows_accesses = true;
    int devices = 1;  ///< How many GPUs there are, each with `memory_bytes`.
};

inline Options options;  ///< Set once, before the program starts.

/// The order in which a launch's threads run.
enum class Schedule : std::uint8_t {
    Usual,
    Reversed,     ///< The last block starts first, and threads run last to first.
    Interleaved,  ///< A thread lets the others run at each atomic.
};

/// Other than Usual only in a rehearsal: a trial run of a launch, which is undone afterwards.
inline Schedule schedule = Schedule::Usual;

/// Whether a thread lets the others run at each atomic.
inline bool takes_turns_at_atomics() { return options.other_order != (schedule == Schedule::Interleaved); }

/// Held during runtime calls, and so while kernels run. Host threads take turns at the device.
std::recursive_mutex& device_mutex();

/// The error that ended a kernel, which every later call repeats.
cudaError_t sticky_error();

/// Runs the work that nothing waited for, at the end of the program.
void shut_down();

}  // namespace clinic::device
