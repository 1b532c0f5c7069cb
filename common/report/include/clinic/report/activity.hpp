// What the device was asked to do, so that a test can judge how an answer was reached.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clinic/report/pictures.hpp"
#include "clinic/report/place.hpp"

namespace clinic::report {

/// What the host can do with the device.
enum class CallKind {
    Allocate,
    Free,
    Upload,
    Download,
    DeviceCopy,
    HostCopy,
    Memset,
    Launch,
    Wait,  ///< The host waited, explicitly or inside another call.
    RecordEvent,
    ElapsedTime,
    ReadClock,  ///< The host read one of its own clocks.
};

/// One step of the host, in program order.
struct Call {
    CallKind kind = CallKind::Wait;       ///< What it did.
    std::string name;                     ///< The runtime function, or the kernel.
    Place place;                          ///< Where it was called.
    std::uint64_t bytes = 0;              ///< Allocated, copied or set.
    std::uint64_t stream = 0;             ///< 0 is the default stream.
    std::uint64_t unawaited_kernels = 0;  ///< Launches that no wait had covered once this step was over.
};

/// Counts of what threads did. docs/checking/counters.md defines them.
struct Counters {
    std::uint64_t global_loads = 0;            ///< Loads from global memory.
    std::uint64_t global_stores = 0;           ///< Stores to global memory.
    std::uint64_t global_atomics = 0;          ///< Atomics on global memory.
    std::uint64_t shared_loads = 0;            ///< Loads from shared memory.
    std::uint64_t shared_stores = 0;           ///< Stores to shared memory.
    std::uint64_t shared_atomics = 0;          ///< Atomics on shared memory.
    std::uint64_t global_load_sectors = 0;     ///< 32-byte sectors, summed over the warps' requests.
    std::uint64_t global_store_sectors = 0;    ///< The same for stores.
    std::uint64_t shared_load_conflicts = 0;   ///< Extra passes that bank conflicts cost.
    std::uint64_t shared_store_conflicts = 0;  ///< The same for stores.
    std::uint64_t atomic_contention = 0;       ///< Global atomics on an address that this launch had already hit.
    std::uint64_t divergent_branches = 0;      ///< How often the lanes of a warp parted at a branch of the source.
    std::uint64_t global_load_bytes = 0;       ///< What the threads asked for, which may be less than the sectors hold.
    std::uint64_t global_store_bytes = 0;      ///< The same for stores.
    std::uint64_t async_copy_bytes = 0;        ///< What asynchronous copies brought into shared memory.
    std::uint64_t overlapped_loads = 0;        ///< Shared loads made while such a copy was under way.
    std::uint64_t barrier_arrivals = 0;        ///< At barriers that have a separate wait.
};

/// One line's share of a launch's counts.
struct LineCounters {
    Place place;        ///< The line.
    Counters counters;  ///< Its counts.
};

/// What a launch did inside. Only the CPU back end knows, and only when asked to count.
struct KernelWork {
    Counters counters;  ///< Summed over its lines.
    /// Threads that touched global or shared memory. If none did, those that printed.
    std::uint64_t working_threads = 0;
    std::uint64_t storing_threads = 0;            ///< Threads that stored to global memory, atomically or not.
    std::uint64_t barriers = 0;                   ///< Summed over blocks.
    std::uint64_t warp_operations = 0;            ///< Summed over warps.
    std::uint64_t texture_fetches = 0;            ///< Summed over threads.
    std::uint64_t printf_calls = 0;               ///< Summed over threads.
    std::uint64_t float_operations = 0;           ///< Summed over threads. A fused multiply-add is two.
    std::uint64_t resident_blocks = 0;            ///< How many of its blocks one multiprocessor holds at once.
    double occupancy = 0;                         ///< The percentage of a multiprocessor's warps that those fill.
    std::vector<LineCounters> lines;              ///< The lines that counted something.
    std::vector<WarpPicture> costliest_requests;  ///< At most one for global and one for shared memory.
};

/// One launch of a kernel.
struct Launch {
    std::string name;                             ///< Without namespace, template arguments or parameters.
    Place place;                                  ///< Where it was launched.
    std::array<std::uint32_t, 3> grid{1, 1, 1};   ///< Blocks in x, y and z.
    std::array<std::uint32_t, 3> block{1, 1, 1};  ///< Threads in x, y and z.
    std::uint64_t dynamic_shared_bytes = 0;       ///< As the launch asked.
    std::uint64_t stream = 0;                     ///< 0 is the default stream.
    int device = 0;                               ///< That runs it. Only the CPU back end knows.
    std::optional<KernelWork> work;               ///< Absent unless it was counted.

    /// The number of blocks in the grid.
    std::uint64_t blocks() const { return std::uint64_t{grid[0]} * grid[1] * grid[2]; }
    /// The number of threads in the grid.
    std::uint64_t threads() const { return blocks() * block[0] * block[1] * block[2]; }
};

/// Only calls and launches that succeeded are listed.
struct Activity {
    std::vector<Call> calls;       ///< In program order.
    std::vector<Launch> launches;  ///< In program order.
};

}  // namespace clinic::report
