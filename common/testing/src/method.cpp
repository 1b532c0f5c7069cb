#include "clinic/testing/method.hpp"

#include <fmt/core.h>

#include "describe.hpp"

namespace clinic {

void expect_shared_blocks(const Run& run) {
    constexpr std::uint64_t kSmallestBlock = 8;
    // A fixed grid with a loop is a right answer. It may match a small input by chance, and may be far too large for
    // it.
    constexpr std::uint64_t kChanceBlocks = 1024;
    constexpr std::uint64_t kLargestFixedGrid = std::uint64_t{1} << 22;
    if (run.activity() == nullptr) return;
    for (const report::Launch& launch : run.activity()->launches) {
        const std::uint64_t blocks = launch.blocks();
        const std::uint64_t working = launch.work ? launch.work->working_threads : launch.threads();
        const bool is_tiny = blocks >= 32 && launch.threads() < kSmallestBlock * blocks;
        const bool has_one_each = blocks > kChanceBlocks && (blocks == working || blocks == working + 1);
        const bool is_mostly_idle = launch.threads() > kLargestFixedGrid && working < kSmallestBlock * blocks;
        run.expect(!is_tiny && !has_one_each && !is_mostly_idle,
                   fmt::format("`{}` has {} blocks for {} working threads, so most of the GPU would stand idle. Give "
                               "each block many elements.",
                               launch.name, blocks, working));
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

void expect_occupancy(const Run& run, double percent) {
    if (run.activity() == nullptr) return;
    for (const report::Launch& launch : run.activity()->launches) {
        if (!launch.work) continue;
        run.expect(launch.work->occupancy >= percent,
                   fmt::format("A multiprocessor holds {} of `{}`'s blocks at once, which is an occupancy of {:.0f}%. "
                               "It should be at least {:.0f}%.",
                               launch.work->resident_blocks, launch.name, launch.work->occupancy, percent));
    }
}

}  // namespace clinic
