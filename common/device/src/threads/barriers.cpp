#include <utility>

#include "clinic/device/events.hpp"
#include "threads/grid_run.hpp"
#include "threads/meetings.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

bool all_live_threads_wait(std::span<const Thread> threads, Wait wait) {
    return std::all_of(threads.begin(), threads.end(),
                       [&](const Thread& thread) { return thread.wait == wait || thread.wait == Wait::Exited; });
}

void wake_waiting(std::span<Thread> threads, Wait wait) {
    GridRun::active().wake_waiting(threads, wait);
    ++visible_changes;
}

Thread& start_waiting(Wait wait, void* frame) {
    Thread& thread = *running_thread;
    thread.wait = wait;
    thread.wait_frame = address_of(frame);
    return thread;
}

}  // namespace

void release_barrier(Block& block) {
    events.barrier_passed(block);
    wake_waiting(block.threads, Wait::Barrier);
    block.passed_votes = std::exchange(block.barrier_votes, 0);
    block.at_barrier = 0;
}

bool release_groups(Block& block) {
    if (release_numbered_barriers(block)) return true;
    if (block.launch->kernel->facts.reaches_warp_order == 0) return false;
    bool released = false;
    for (const Thread& thread : block.threads) {
        if (thread.wait != Wait::GroupBarrier) continue;
        const auto first = static_cast<unsigned>(thread.request.lane);
        const unsigned count = std::min<unsigned>(thread.request.width, block.threads.size() - first);
        const std::span group(block.threads.data() + first, count);
        if (!all_live_threads_wait(group, Wait::GroupBarrier)) continue;
        events.group_barrier_passed(block, first, count);
        wake_waiting(group, Wait::GroupBarrier);
        released = true;
    }
    return released;
}

bool release_grid_barrier(std::span<Block* const> blocks) {
    for (const Block* block : blocks) {
        if (!all_live_threads_wait(block->threads, Wait::GridBarrier)) return false;
    }
    events.grid_barrier_passed(blocks);
    for (Block* block : blocks) wake_waiting(block->threads, Wait::GridBarrier);
    return true;
}

}  // namespace clinic::device

using namespace clinic::device;

void __clinic_device_barrier() {
    Thread& thread = start_waiting(Wait::Barrier, __builtin_frame_address(0));
    Block& block = *thread.block;
    const Address pc = address_of(__builtin_return_address(0));
    if (block.at_barrier++ == 0) [[unlikely]] {
        block.barrier_pc = pc;
        block.barrier_diverged = false;
    }
    if (block.barrier_pc != pc) [[unlikely]]
        block.barrier_diverged = true;
    if (block.at_barrier == block.live) [[unlikely]]
        release_barrier(block);
    GridRun::active().suspend(thread);
    keep_frame();
}

void __clinic_device_cast_vote(int predicate) { running_thread->block->barrier_votes += predicate != 0 ? 1 : 0; }

int __clinic_device_count_votes() { return running_thread->block->passed_votes; }

void __clinic_device_group_barrier(unsigned first, unsigned count) {
    Thread& thread = start_waiting(Wait::GroupBarrier, __builtin_frame_address(0));
    thread.request = {.lane = static_cast<int>(first), .width = static_cast<int>(count)};
    GridRun::active().suspend(thread);
    keep_frame();
}

void __clinic_device_grid_barrier() {
    if (!__clinic_device_is_cooperative()) {
        events.kernel_failed(cudaErrorLaunchFailure,
                             "it synchronises the grid, and was not launched with cudaLaunchCooperativeKernel");
        abandon_kernel(cudaErrorLaunchFailure);
    }
    GridRun::active().suspend(start_waiting(Wait::GridBarrier, __builtin_frame_address(0)));
    keep_frame();
}

bool __clinic_device_is_cooperative() { return running_thread->block->launch->cooperative; }
