// Happens-before between the threads of one launch.
#pragma once

#include <deque>

#include "clinic/device/events.hpp"
#include "races/messages.hpp"

namespace clinic::checks {

/// Keeps `moment` true for the running thread.
class Order {
public:
    /// Its listeners move time on, so whatever must see the old time connects first.
    void listen(device::Events& events);
    /// The thread starts, or goes on after a wait.
    void enter_thread(const device::Thread& thread) {
        if (thread.block != uniform_block_) [[unlikely]]
            return enter_any_thread(thread);
        moment.stamp = moment.phase_start | Record{thread.rank} << kRankShift;
    }

    /// The number of the block in which an access of this launch was made.
    std::uint64_t block_of(Record record) const;
    bool has_passed_barrier(const device::Block& block) const;
    bool is_in_running_block(Record record) const;
    /// Whether its own order, barriers or warp operations put the access before the running thread's next one.
    bool is_locally_ordered(Record record) const;
    /// The same, through fences and flags as well.
    bool is_ordered(Record record);
    /// Threads of one block for which this is the same have learnt the same through flags.
    const void* running_threads_knowledge();

    /// The running thread writes a flag, and passes on what it has fenced.
    void release_through(device::Address flag, device::Scope scope);
    /// The running thread reads a flag. The reader's own fence is not asked for: see docs/findings/race.md.
    void acquire_through(device::Address flag);
    /// The widest fence that the access's block made after it, to explain why it was not enough.
    std::optional<device::Scope> widest_fence_after(Record record) const;

private:
    struct ThreadOrder {
        Tick tick = 0;  ///< Counts only when it is later than the block's phase.
        std::shared_ptr<const PartialOrder> partial;
        const Knowledge* knowledge = nullptr;
        std::pair<device::Address, Tick> latest_release;
    };

    struct BlockOrder {
        Tick start = 0;
        Tick phase = 0;  ///< The tick of the latest barrier.
        bool has_fenced = false;
        /// Until a fence, a flag or a warp operation, all threads are alike and need no state of their own.
        std::vector<ThreadOrder> threads;
        std::vector<Tick> warp_syncs;
    };

    void leave_block() { entered_block_ = uniform_block_ = nullptr; }
    Tick new_tick(const device::Block& block);
    ThreadOrder& order_of(const device::Thread& thread);
    Position position_of(const device::Thread& thread) const;
    void enter_block(const device::Block& block);
    void enter_any_thread(const device::Thread& thread);
    void start_block(device::Block& block);
    void pass_barrier(device::Block& block);
    void meet(device::Block& block, const std::vector<unsigned>& members, const std::vector<unsigned>& covered);
    void synchronise_warp(device::Block& block, unsigned warp, unsigned members, unsigned named);
    void fence(device::Thread& thread, device::Scope scope);
    void forget_global_accesses();

    const device::Block* uniform_block_ =
        nullptr;  ///< The entered block, while its threads have no state of their own.
    const device::Block* entered_block_ = nullptr;
    BlockOrder* entered_order_ = nullptr;
    Tick latest_tick_ = 0;
    /// From each of these ticks up to the next, ticks went to one block.
    std::vector<std::pair<Tick, std::uint64_t>> tick_owners_;
    std::deque<BlockOrder> block_orders_;
    std::vector<const device::Block*> running_blocks_;
    Messages messages_;
    int kernel_depth_ = 0;
};

}  // namespace clinic::checks
