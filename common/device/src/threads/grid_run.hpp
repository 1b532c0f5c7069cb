#pragma once

#include <atomic>
#include <vector>

#include "clinic/device/events.hpp"
#include "clinic/device/work.hpp"
#include "clinic_cuda/runtime_types.h"
#include "threads/builtins.hpp"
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
    void wake(Thread& thread) {
        thread.wait = Wait::None;
        ready_.push_back(&thread);
    }
    /// Suspends the running thread until all others have had a turn.
    void yield(Thread& thread);

    /// Work that the kernel itself queues runs when the kernel has ended, or when it waits.
    void defer(Action action) { deferred_.push_back(std::move(action)); }
    void run_deferred();

private:
    static void fiber_main(boost::context::detail::transfer_t from);

    inline void enter(Thread& thread);
    void retire(Thread& thread);
    /// Goes to `next`, or back to the host when it is null. The current context is stored in `saved`, if given.
    inline void jump(Thread* next, Context* saved);
    /// Null when the grid is done.
    inline Thread* pick_next();
    void find_runnable_thread();
    void start_next_round();
    /// How many of these blocks a real GPU could hold at once.
    std::uint64_t real_room() const;
    bool can_start_block() const;
    void start_block();
    void finish_block(Block& block);
    [[noreturn]] void hang();

    static inline constinit thread_local GridRun* active_ __attribute__((tls_model("initial-exec"))) = nullptr;

    const Launch& launch_;
    BlockCounter& blocks_started_;
    Context host_context_ = nullptr;
    std::vector<Block*> live_blocks_;
    Block* starting_ = nullptr;  ///< The block that still has threads to start.
    std::vector<Thread*> ready_;
    std::size_t next_ready_ = 0;
    std::vector<Thread*> yielded_;
    StallWatch stall_watch_;
    std::vector<Action> deferred_;
};

// A barrier costs little more than its switch of stacks, so the way into a switch is one flat function.

inline void GridRun::enter(Thread& thread) {
    running_thread = &thread;
    thread_index = thread.index;
    block_index = thread.block->index;
    events.thread_entered(thread);
}

[[gnu::always_inline]] inline void GridRun::jump(Thread* next, Context* saved) {
    if (next == nullptr) return switch_context(host_context_, saved);
    const bool is_new = next->fiber == nullptr;
    if (is_new) next->fiber = &take_fiber(fiber_main);
    enter(*next);
    if (is_new || saved == nullptr) return switch_context(next->fiber->context, saved);
    swap_waiting_contexts(next->fiber->context, *saved);
}

[[gnu::always_inline]] inline Thread* GridRun::pick_next() {
    for (;;) {
        if (next_ready_ < ready_.size()) {
            Thread* next = ready_[next_ready_++];
            if (next_ready_ == ready_.size()) {
                ready_.clear();
                next_ready_ = 0;
            }
            return next;
        }
        if (starting_ != nullptr) {
            Thread& next = starting_->threads[starting_->started++];
            if (&next == &starting_->threads.back()) starting_ = nullptr;
            next.wait = Wait::None;
            next.polls.count = 0;
            next.polls.stalled = false;
            return &next;
        }
        if (live_blocks_.empty() && blocks_started_ >= launch_.blocks()) return nullptr;
        find_runnable_thread();
    }
}

[[gnu::always_inline]] inline void GridRun::suspend(Thread& thread) {
    Thread* next = pick_next();
    if (next == &thread) {
        enter(thread);
    } else {
        jump(next, &thread.fiber->context);
    }
}

}  // namespace clinic::device
