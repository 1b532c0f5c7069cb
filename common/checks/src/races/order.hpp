// Happens-before between the threads of one launch.
#pragma once

#include <deque>
#include <map>

#include "clinic/device/events.hpp"
#include "races/messages.hpp"

namespace clinic::checks {

/// What a thread knows through flags.
struct Learnt {
    const Knowledge* seen = nullptr;
    const Knowledge* acquired_in_block = nullptr;  ///< What it had seen at its latest fence or meeting.
    const Knowledge* acquired = nullptr;           ///< What it had seen at its latest fence for the whole device.

    bool operator==(const Learnt&) const = default;
};

/// Keeps `moment` true for the running thread.
class Order {
public:
    /// Order asks this signal for silence while the threads that run need no state of their own.
    explicit Order(device::ThreadSignal& thread_entered) : quiet_block_(thread_entered.quiet_block) {}

    /// Its listeners move time on, so whatever must see the old time connects first.
    void listen(device::Events& events);
    /// The thread starts, or goes on after a wait.
    void enter_thread(const device::Thread& thread);
    /// The next switch between threads will be announced.
    void end_silence() { quiet_block_ = nullptr; }

    /// The number of the block in which an access of this launch was made.
    std::uint64_t block_of(Record record) const;
    bool has_passed_barrier(const device::Block& block) const;
    /// Whether any thread of this launch has looked at an atomic's result or read a volatile.
    bool has_read_flags() const { return has_read_flags_; }
    bool is_in_running_block(Record record) const;
    /// Whether its own order, barriers or warp operations put the access before the running thread's next one.
    bool is_locally_ordered(Record record) const;
    /// The same, through fences and flags as well. For a write, the running thread must have fenced since the flag.
    bool is_ordered(Record record, bool for_write = false);
    /// Threads of one block for which this is the same have learnt the same through flags.
    Learnt running_threads_knowledge();

    /// The running thread writes a flag, and passes on what it has fenced.
    void release_through(device::Address flag, device::Scope scope);
    /// The running thread reads a flag. A ticket needs no fence after it, since NVIDIA's last-block sum has none: see
    /// docs/findings/race.md.
    void acquire_through(device::Address flag, bool is_ticket = false);
    /// The widest fence that the access's block made after it, to explain why it was not enough.
    std::optional<device::Scope> widest_fence_after(Record record) const;

private:
    struct ThreadOrder {
        Tick tick = 0;  ///< Counts only when it is later than the block's phase.
        std::shared_ptr<const PartialOrder> partial;
        Learnt learnt;
        std::pair<device::Address, Tick> latest_release;
    };

    /// Of a barrier with a separate arrival and wait.
    struct PhaseOrder {
        using Shared = std::shared_ptr<const PartialOrder>;
        PartialOrder arrived;  ///< What came before any arrival so far.
        Shared ended;          ///< The same, when the latest phase ended.
        Learnt arrived_knowledge;
        Learnt ended_knowledge;
        // Neighbouring threads mostly know the same, so the latest results are kept.
        Shared latest_merged;
        std::pair<Shared, Shared> latest_wait;
    };

    struct BlockOrder {
        Tick start = 0;
        Tick phase = 0;  ///< The tick of the latest barrier.
        bool has_fenced = false;
        std::size_t earlier_messages = 0;  ///< How many were kept when it started.
        /// Until a fence, a flag or a warp operation, all threads are alike and need no state of their own.
        std::vector<ThreadOrder> threads;
        std::vector<Tick> warp_syncs;
        std::map<device::Address, PhaseOrder> phase_orders;
    };

    void leave_block() { entered_block_ = quiet_block_ = nullptr; }
    Tick new_tick(const device::Block& block);
    ThreadOrder& order_of(const device::Thread& thread);
    Position position_of(const device::Thread& thread) const;
    void enter_block(const device::Block& block);
    Learnt join(const Learnt& a, const Learnt& b);
    void start_block(device::Block& block);
    void pass_barrier(device::Block& block);
    void meet(device::Block& block, const std::vector<unsigned>& members, const std::vector<unsigned>& covered);
    void synchronise_warp(device::Block& block, unsigned warp, unsigned members, unsigned named);
    void arrive_at_phase(device::Address barrier);
    void end_phase(device::Block& block, device::Address barrier);
    void await_phase(device::Address barrier);
    void fence(device::Thread& thread, device::Scope scope);
    void forget_global_accesses();
    void bound_messages(const device::Block& block);

    const device::Block*& quiet_block_;
    const device::Block* entered_block_ = nullptr;
    BlockOrder* entered_order_ = nullptr;
    Tick latest_tick_ = 0;
    /// From each of these ticks up to the next, ticks went to one block.
    std::vector<std::pair<Tick, std::uint64_t>> tick_owners_;
    std::deque<BlockOrder> block_orders_;
    std::vector<const device::Block*> running_blocks_;
    Messages messages_;
    int kernel_depth_ = 0;
    bool has_read_flags_ = false;
};

}  // namespace clinic::checks
