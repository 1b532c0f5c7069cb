#include "clinic/testing/method.hpp"

#include <fmt/core.h>

#include "describe.hpp"

namespace clinic {

void expect_shared_blocks(const Run& run) {
    constexpr std::uint64_t kSmallestBlock = 8;
    if (run.activity() == nullptr) return;
    for (const report::Launch& launch : run.activity()->launches) {
        const bool is_tiny = launch.threads() < kSmallestBlock * launch.blocks();
        // A fixed grid may have as many blocks as elements by chance. Its threads then store side by side.
        const bool works_alone = launch.work && launch.work->working_threads == launch.blocks() &&
                                 launch.work->counters.global_store_sectors >= launch.work->counters.global_stores;
        run.expect(launch.blocks() < 32 || (!is_tiny && !works_alone),
                   fmt::format("`{}` has {} blocks with hardly a thread at work in each, so most of every warp is "
                               "idle. Keep many working threads in a block.",
                               launch.name, launch.blocks()));
    }
}

void expect_within(const Run& run, Counter counter, std::uint64_t budget, const std::string& keep) {
    if (const auto counted = run.total(counter)) {
        run.expect(*counted <= budget, fmt::format("There were {} {}, and the budget is {}. {}", *counted,
                                                   testing::counter_name(counter), budget, keep));
    }
}

void expect_shared_memory(const Run& run, std::uint64_t accesses, const std::string& keep) {
    if (const auto loads = run.total(&Counters::shared_loads)) {
        const std::uint64_t made = *loads + run.total(&Counters::shared_atomics).value_or(0);
        run.expect(made >= accesses, fmt::format("Shared memory was read {} times, and this lesson's method needs at "
                                                 "least {}. {}",
                                                 made, accesses, keep));
    }
}

void expect_meetings(const Run& run, std::uint64_t meetings, const std::string& keep) {
    if (run.activity() == nullptr || run.on_gpu()) return;
    std::uint64_t met = 0;
    for (const report::Launch& launch : run.activity()->launches) {
        if (launch.work) met += launch.work->barriers + launch.work->warp_operations;
    }
    run.expect(met >= meetings, fmt::format("There were {} barriers and warp operations, and this lesson's method "
                                            "needs at least {}. {}",
                                            met, meetings, keep));
}

}  // namespace clinic
