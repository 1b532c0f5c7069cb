#pragma once

#include <atomic>
#include <vector>

#include "clinic/device/threads.hpp"
#include "clinic/device/work.hpp"
#include "clinic_cuda/runtime_types.h"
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
    void suspend(Thread& thread);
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

    void enter(Thread& thread);
    void retire(Thread& thread);
    /// Goes to `next`, or back to the host when it is null. The current context is stored in `saved`, if given.
    void jump(Thread* next, Context* saved);
    /// Null when the grid is done.
    Thread* pick_next();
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

}  // namespace clinic::device
