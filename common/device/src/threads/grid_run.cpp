#include "threads/grid_run.hpp"

#include <deque>
#include <utility>

#include "call.hpp"
#include "clinic/device/arena.hpp"
#include "clinic/device/memory.hpp"
#include "limits.hpp"
#include "threads/builtins.hpp"
#include "threads/meetings.hpp"
#include "threads/scheduling.hpp"
#include "threads/workers.hpp"

namespace clinic::device {
namespace {

struct BlockPool {
    std::deque<Block> all;
    std::vector<Block*> idle;
};

PerWorker<BlockPool> block_pool;

Block& take_block(const Launch& launch) {
    std::vector<Block*>& idle = block_pool->idle;
    if (idle.empty()) idle.push_back(&block_pool->all.emplace_back(Block{.slot = block_pool->all.size()}));
    Block& block = *idle.back();
    idle.pop_back();
    const unsigned count = launch.threads_per_block();
    const uint3 corner = block.threads.empty() ? uint3{} : block.threads.back().index;
    if (block.threads.size() != count || corner.x != launch.block.x - 1 || corner.y != launch.block.y - 1) {
        block.threads.resize(count);
        for (unsigned rank = 0; rank < count; ++rank) {
            block.threads[rank] = {.block = &block, .index = index_in(launch.block, rank), .rank = rank};
        }
    }
    block.warps.assign(round_up(count, kWarpSize) / kWarpSize, {~0U, 0});
    block.warps.back().live >>= round_up(count, kWarpSize) - count;
    block.launch = &launch;
    block.serial = next_serial();
    block.live = count;
    block.at_barrier = 0;
    block.barrier_votes = 0;
    return block;
}

}  // namespace

void GridRun::run() {
    GridRun* const outer_run = std::exchange(active_, this);
    Thread* const outer_thread = running_thread;
    block_shape = launch_.block;
    grid_shape = launch_.grid;

    if (worker_number == 0) events.kernel_started(launch_);
    if (Thread* first = prepare_next()) {
        enter(*first);
        switch_context(first->context, host_context_);
    }
    while (!live_blocks_.empty()) {
        // The kernel was abandoned.
        Block& block = *live_blocks_.back();
        for (Thread& thread : block.threads) {
            if (thread.fiber == nullptr) continue;
            for (const auto& copies : thread.fiber->locals) {
                for (Allocation* local : copies) local->live = false;
            }
            give_back(*thread.fiber);
        }
        finish_block(block);
        block.threads.clear();
    }
    running_thread = nullptr;
    if (worker_number == 0) events.kernel_finished(launch_);
    run_deferred();

    active_ = outer_run;
    if (outer_thread != nullptr) {
        block_shape = outer_run->launch_.block;
        grid_shape = outer_run->launch_.grid;
        outer_run->entered_block_ = nullptr;
        outer_run->enter(*outer_thread);
    }
}

void GridRun::run_deferred() {
    std::stable_partition(deferred_.begin(), deferred_.end(), [](const Action& action) {
        return !action.launch || action.launch->stream_handle != cudaStreamTailLaunch;
    });
    for (const Action& action : std::exchange(deferred_, {})) {
        if (action.run && sticky_error() == cudaSuccess) action.run();
    }
}

void GridRun::fiber_main() {
    GridRun& run = active();
    const auto entry = run.launch_.kernel->facts.entry;
    void* const* const arguments = run.launch_.arguments.data();
    Thread* thread = running_thread;
    Fiber& fiber = *thread->fiber;
    for (;;) {
        entry(arguments);
        run.retire(*thread);
        thread = run.pick_next();
        if (thread == nullptr || thread->fiber != nullptr) break;
        thread->fiber = &fiber;
        run.enter(*thread);
    }
    give_back(fiber);
    run.leave_stack(thread);
}

[[gnu::always_inline]] inline Thread* GridRun::pick_next() {
    for (;;) {
        if (next_ready_ != ready_end_) return *next_ready_++;
        if (unstarted_ != 0) [[likely]] {
            Thread& next = *next_unstarted_;
            if (--unstarted_ != 0) next_unstarted_ += direction_;
            next.wait = Wait::None;
            next.follows_fence = false;
            next.polls.count = 0;
            next.polls.stalled = false;
            return &next;
        }
        if (live_blocks_.empty() && blocks_started_ >= launch_.blocks()) return nullptr;
        find_runnable_thread();
    }
}

Thread* GridRun::prepare_next() {
    Thread* next = pick_next();
    if (next != nullptr && next->fiber == nullptr) {
        next->fiber = &take_fiber();
        next->context = new_context<fiber_main>(next->fiber->stack_top, std::size_t{1} << (kStackShift - 1));
    }
    return next;
}

[[gnu::always_inline]] inline void GridRun::leave_stack(Thread* next) {
    if (next != nullptr) enter(*next);
    switch_context(next != nullptr ? next->context : host_context_, dropped_context_);
    __builtin_unreachable();
}

void GridRun::make_room_for_ready(std::size_t count) {
    const auto waiting = static_cast<std::size_t>(ready_end_ - next_ready_);
    std::move(next_ready_, ready_end_, ready_storage_.begin());
    ready_storage_.resize(std::max(ready_storage_.size(), 2 * (waiting + count)));
    next_ready_ = ready_storage_.data();
    ready_end_ = next_ready_ + waiting;
}

inline void GridRun::retire(Thread& thread) {
    Block& block = *thread.block;
    Warp& warp = block.warps[thread.warp()];
    thread.fiber = nullptr;
    thread.wait = Wait::Exited;
    warp.live &= ~(1U << thread.lane());
    ++visible_changes;
    if (--block.live == 0) {
        finish_block(block);
        return;
    }
    if (warp.waiting != 0) complete_warp_operations(block, thread.warp());
    if (block.at_barrier == block.live) release_barrier(block);
}

void GridRun::yield(Thread& thread) {
    thread.wait = Wait::Turn;
    yielded_.push_back(&thread);
    suspend(thread);
}

void GridRun::find_runnable_thread() {
    if (std::any_of(live_blocks_.begin(), live_blocks_.end(),
                    [](Block* block) { return settle_active_masks(*block); })) {
        return;
    }
    if (std::any_of(live_blocks_.begin(), live_blocks_.end(), [](Block* block) { return release_groups(*block); })) {
        return;
    }
    if (!yielded_.empty()) return start_next_round();
    if (!live_blocks_.empty() && force_stuck_warp(*live_blocks_.back())) return;
    if (live_blocks_.empty() || (launch_.cooperative && blocks_started_ < launch_.blocks())) return start_block();
    // The barrier counts blocks, so it waits for ever for one that has ended.
    if (live_blocks_.size() == launch_.blocks() && release_grid_barrier(live_blocks_)) return;
    if (std::any_of(live_blocks_.begin(), live_blocks_.end(), [](Block* block) { return force_stuck_warp(*block); })) {
        return;
    }
    hang();
}

void GridRun::start_next_round() {
    if (stall_watch_.needs_other_blocks(yielded_)) {
        if (can_start_block()) return start_block();
        if (!are_workers_running && stall_watch_.is_endless(yielded_)) hang();
    }
    for (Thread* thread : yielded_) wake(*thread);
    yielded_.clear();
}

std::uint64_t GridRun::real_room() const {
    const std::size_t shared_bytes = launch_.shared_bytes + launch_.kernel->facts.static_shared_bytes;
    return std::uint64_t{kRealMultiprocessors} * resident_blocks(launch_.threads_per_block(), shared_bytes);
}

bool GridRun::can_start_block() const {
    return blocks_started_ < launch_.blocks() && live_blocks_.size() < real_room() &&
           (live_blocks_.size() + 1) * launch_.threads_per_block() <= kMostStacks;
}

/// The block that starts after `earlier` others.
std::uint64_t GridRun::block_number(std::uint64_t earlier) const {
    const std::uint64_t last = launch_.blocks() - 1;
    if (schedule == Schedule::Reversed) {
        // A rehearsal may not get far in a large grid, so there it takes in both the first blocks and the last.
        constexpr std::uint64_t kSmallGrid = 4096;
        const bool is_small = launch_.blocks() * launch_.threads_per_block() <= kSmallGrid;
        earlier = is_small ? last - earlier : earlier % 2 == 0 ? last - earlier / 2 : earlier / 2;
    }
    return options.other_order ? last - earlier : earlier;
}

void GridRun::start_block() {
    const std::uint64_t earlier = blocks_started_++;
    if (earlier >= launch_.blocks()) return;
    Block& block = take_block(launch_);
    block.number = block_number(earlier);
    block.index = index_in(launch_.grid, block.number);
    live_blocks_.push_back(&block);
    next_unstarted_ = direction_ > 0 ? &block.threads.front() : &block.threads.back();
    unstarted_ = block.threads.size();
    entered_block_ = nullptr;
    if (worker_number == 0) events.block_started(block);
}

void GridRun::finish_block(Block& block) {
    events.block_finished(block);
    std::erase(live_blocks_, &block);
    block_pool->idle.push_back(&block);
}

void GridRun::hang() {
    if (blocks_started_ < launch_.blocks() && launch_.blocks() <= real_room() && !yielded_.empty()) {
        __clinic_unsupported("more than 24576 threads that all wait at the same time");
    }
    for (const Thread* thread : yielded_) {
        const Allocation* polled = find_allocation(thread->polls.latest());
        if (polled != nullptr && polled->space != Space::Shared &&
            (polled->host_may_touch() || are_other_streams_busy)) {
            __clinic_unsupported("a kernel that waits for the host or for a kernel in another stream");
        }
    }
    if (const std::lock_guard lock(workers_mutex); sticky_error() == cudaSuccess) events.hung(live_blocks_);
    abandon(cudaErrorLaunchTimeout);
}

void GridRun::abandon(cudaError_t error) {
    if (schedule == Schedule::Usual) set_sticky_error(error);
    leave_stack(nullptr);
}

void abandon_kernel(cudaError_t error) { GridRun::active().abandon(error); }

}  // namespace clinic::device
