#include "threads/workers.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "clinic/device/device.hpp"
#include "memory/snapshot.hpp"
#include "threads/grid_run.hpp"
#include "threads/rehearsal.hpp"

namespace clinic::device {
namespace {

unsigned workers_for(const Launch& launch) {
    // Fewer threads are done before an OS thread has started.
    constexpr std::uint64_t kThreadsPerWorker = 2048;
    cpu_set_t cores;
    if (options.follows_accesses || launch.kernel->facts.is_self_contained == 0 || running_thread != nullptr ||
        sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return 1;
    }
    return static_cast<unsigned>(
        std::min<std::uint64_t>({static_cast<std::uint64_t>(CPU_COUNT(&cores)), kMostWorkers, launch.blocks(),
                                 launch.blocks() * launch.threads_per_block() / kThreadsPerWorker}));
}

}  // namespace

void run_launch(const Launch& launch) {
    if (options.skip_kernels) return send_memory_snapshot();
    rehearse(launch);
    GridRun::BlockCounter blocks_started = 0;
    std::vector<std::thread> others;
    const unsigned workers = workers_for(launch);
    are_workers_running = workers > 1;
    for (unsigned number = 1; number < workers; ++number) {
        others.emplace_back([&, number] {
            worker_number = number;
            GridRun(launch, blocks_started).run();
        });
    }
    GridRun(launch, blocks_started).run();
    for (std::thread& worker : others) worker.join();
    are_workers_running = false;
}

}  // namespace clinic::device
