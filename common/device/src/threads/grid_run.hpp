#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <vector>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/work.hpp"
#include "clinic_cuda/api/runtime_types.h"
#include "threads/builtins.hpp"
#include "threads/context.hpp"
#include "threads/fiber.hpp"
#include "threads/stall_watch.hpp"

namespace clinic::device {

/// Runs the threads of one launch, always in the same order. A block runs to its end before the next one starts,
/// unless it waits for another block.
class GridRun {
public:
    using BlockCounter = std::atomic<std::uint64_t>;

    /// Runs that share a counter share the launch's blocks.
    GridRun(const Launch& launch, BlockCounter& blocks_started) : launch_(launch), blocks_started_(blocks_started) {}

    static GridRun& active() { return *active_; }

    void run();
    [[noreturn]] void abandon(cudaError_t error);

    /// Suspends the running thread until `wake` is called for it.
    inline void suspend(Thread& thread);
    void wake(Thread& thread) { wake_waiting({&thread, 1}, thread.wait); }
    inline void wake_waiting(std::span<Thread> threads, Wait wait);
    /// Suspends the running thread until all others have had a turn.
    void yield(Thread& thread);

    /// Work that the kernel itself queues runs when the kernel has ended, or when it waits.
    void defer(Action action) { deferred_.push_back(std::move(action)); }
    void run_deferred();

private:
    [[noreturn]] static void fiber_main();

    inline void enter(Thread& thread);
    void retire(Thread& thread);
    /// Null when the grid is done.
    inline Thread* pick_next();
    /// The same, and gives a thread that has yet to start a stack of its own.
    Thread* prepare_next();
    /// Goes to `next`, or back to the host when it is null.
    [[noreturn]] inline void leave_stack(Thread* next);
    void make_room_for_ready(std::size_t count);
    void find_runnable_thread();
    void start_next_round();
    /// How many of these blocks a real GPU could hold at once.
    std::uint64_t real_room() const;
    bool can_start_block() const;
    std::uint64_t block_number(std::uint64_t earlier) const;
    void start_block();
    void finish_block(Block& block);
    [[noreturn]] void hang();

    static inline constinit thread_local GridRun* active_ __attribute__((tls_model("initial-exec"))) = nullptr;

    const Launch& launch_;
    BlockCounter& blocks_started_;
    Context host_context_;
    Context dropped_context_;
    std::vector<Block*> live_blocks_;
    const Block* entered_block_ = nullptr;
    /// The latest block's threads that have not started are `unstarted_` many, from `next_unstarted_` in this
    /// direction.
    Thread* next_unstarted_ = nullptr;
    std::size_t unstarted_ = 0;
    const std::ptrdiff_t direction_ = schedule == Schedule::Reversed ? -1 : 1;
    std::vector<Thread*> ready_storage_;
    Thread** next_ready_ = nullptr;
    Thread** ready_end_ = nullptr;
    std::vector<Thread*> yielded_;
    StallWatch stall_watch_;
    std::vector<Action> deferred_;
};

// A barrier costs little more than its switch of stacks, so the way into a switch is one flat function.

inline void GridRun::enter(Thread& thread) {
    running_thread = &thread;
    thread_index = thread.index;
    if (thread.block != entered_block_) [[unlikely]] {
        entered_block_ = thread.block;
        block_index = thread.block->index;
    }
    events.thread_entered(thread);
}

inline void GridRun::wake_waiting(std::span<Thread> threads, Wait wait) {
    const auto used = static_cast<std::size_t>(ready_end_ - ready_storage_.data());
    if (used + threads.size() > ready_storage_.size()) make_room_for_ready(threads.size());
    Thread** end = ready_end_;
    for (Thread& thread : threads) {
        if (thread.wait != wait) continue;
        thread.wait = Wait::None;
        *end++ = &thread;
    }
    if (direction_ < 0) [[unlikely]]
        std::reverse(ready_end_, end);
    ready_end_ = end;
}

[[gnu::always_inline]] inline void GridRun::suspend(Thread& thread) {
    // A grid that has a waiting thread is not done.
    Thread& next = next_ready_ != ready_end_ ? **next_ready_++ : *prepare_next();
    // The stacks of a block do not fit in the CPU's nearest cache.
    if (next_ready_ != ready_end_) {
        const std::byte* stack = pointer_to((*next_ready_)->context.stack);
        __builtin_prefetch(stack);
        __builtin_prefetch(stack + 64);
    }
    enter(next);
    switch_context(next.context, thread.context);
}

}  // namespace clinic::device
