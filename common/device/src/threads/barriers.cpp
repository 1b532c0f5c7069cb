#include "clinic/device/events.hpp"
#include "clinic/device/scheduling.hpp"
#include "threads/grid_run.hpp"
#include "threads/meetings.hpp"

namespace clinic::device {
namespace {

bool all_live_threads_wait(std::span<const Thread> threads, Wait wait) {
    return std::all_of(threads.begin(), threads.end(),
                       [&](const Thread& thread) { return thread.wait == wait || thread.wait == Wait::Exited; });
}

void wake_waiting(std::span<Thread> threads, Wait wait, Bits result = 0) {
    GridRun& run = GridRun::active();
    for (Thread& thread : threads) {
        if (thread.wait != wait) continue;
        thread.result = result;
        run.wake(thread);
    }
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
    wake_waiting(block.threads, Wait::Barrier, Bits{block.live} << 32 | static_cast<unsigned>(block.barrier_votes));
    block.at_barrier = 0;
}

bool release_groups(Block& block) {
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

int __clinic_device_barrier(int predicate, int* participants) {
    Thread& thread = start_waiting(Wait::Barrier, __builtin_frame_address(0));
    Block& block = *thread.block;
    if (block.at_barrier++ == 0) {
        block.barrier_pc = wait_pc(thread);
        block.barrier_votes = 0;
        block.barrier_diverged = false;
    }
    block.barrier_diverged |= block.barrier_pc != wait_pc(thread);
    block.barrier_votes += predicate != 0 ? 1 : 0;
    if (block.at_barrier == block.live) release_barrier(block);
    GridRun::active().suspend(thread);
    if (participants != nullptr) *participants = static_cast<int>(thread.result >> 32);
    return static_cast<int>(thread.result);
}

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
