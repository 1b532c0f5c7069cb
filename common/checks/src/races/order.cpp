#include "races/order.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <utility>

#include "clinic/checks/shadow.hpp"
#include "clinic/device/events.hpp"
#include "races/messages.hpp"

namespace clinic::checks {

using device::Address;
using device::Block;
using device::kWarpSize;
using device::Thread;

constexpr Record kNever = ~Record{0};

Tick Order::new_tick(const Block& block) {
    if (tick_owners_.empty() || tick_owners_.back().second != block.number) {
        tick_owners_.emplace_back(latest_tick_ + 1, block.number);
    }
    return ++latest_tick_;
}

Order::ThreadOrder& Order::order_of(const Thread& thread) {
    BlockOrder& order = block_orders_[thread.block->slot];
    if (order.threads.empty()) {
        quiet_block_ = nullptr;
        order.threads.resize(thread.block->threads.size());
        order.warp_syncs.assign(thread.block->warps.size(), 0);
    }
    return order.threads[thread.rank];
}

Position Order::position_of(const Thread& thread) const {
    const BlockOrder& block = block_orders_[thread.block->slot];
    if (block.threads.empty()) return {thread.rank, block.phase + 1, block.phase};
    const ThreadOrder& own = block.threads[thread.rank];
    return {thread.rank, std::max(own.tick, block.phase) + 1, block.phase, block.warp_syncs[thread.warp()],
            own.partial};
}

void Order::enter_block(const Block& block) {
    entered_block_ = &block;
    entered_order_ = &block_orders_[block.slot];
    const auto& facts = block.launch->kernel->facts;
    const bool keeps_all = facts.reaches_fence != 0;
    moment.phase_start = entered_order_->phase << kTickShift;
    moment.finished_before = keeps_all ? 0 : block_orders_[running_blocks_.front()->slot].start << kTickShift;
    moment.pair_from = keeps_all || running_blocks_.size() > 1 ? kNever : moment.phase_start;
    moment.pair_differs_in = facts.reaches_warp_order != 0 ? kRankMask & kRankMask << 5 : kRankMask;
}

void Order::enter_thread(const Thread& thread) {
    if (thread.block != entered_block_) enter_block(*thread.block);
    Tick tick = entered_order_->phase;
    quiet_block_ = entered_block_;
    if (!entered_order_->threads.empty()) {
        ThreadOrder& own = entered_order_->threads[thread.rank];
        tick = std::max(tick, own.tick);
        quiet_block_ = nullptr;
    }
    moment.now = tick << kTickShift;
}

void Order::start_block(Block& block) {
    if (block_orders_.size() <= block.slot) block_orders_.resize(block.slot + 1);
    BlockOrder& order = block_orders_[block.slot];
    order.start = order.phase = new_tick(block);
    order.has_fenced = false;
    order.earlier_messages = messages_.size();
    order.threads.clear();
    order.phase_orders.clear();
    running_blocks_.push_back(&block);
    leave_block();
}

/// What threads know once they have met. A meeting is a fence within their block.
Learnt Order::join(const Learnt& a, const Learnt& b) {
    const Knowledge* seen = messages_.join(a.seen, b.seen);
    const bool has_acquired_all = a.acquired == a.seen && b.acquired == b.seen;
    return {seen, seen, has_acquired_all ? seen : messages_.join(a.acquired, b.acquired)};
}

void Order::pass_barrier(Block& block) {
    BlockOrder& order = block_orders_[block.slot];
    order.phase = new_tick(block);
    Learnt common;
    Learnt latest;
    for (const ThreadOrder& thread : order.threads) {
        if (std::exchange(latest, thread.learnt) != thread.learnt) common = join(common, latest);
    }
    for (ThreadOrder& thread : order.threads) {
        thread.learnt = common;
        thread.partial = nullptr;
    }
    leave_block();
}

/// `members` meet. Afterwards they know all that any of them knew, and the accesses of the threads in `covered`.
void Order::meet(Block& block, const std::vector<unsigned>& members, const std::vector<unsigned>& covered) {
    const Tick tick = new_tick(block);
    unsigned first = covered.front();
    unsigned end = covered.back() + 1;
    std::vector<const PartialOrder*> known;
    Learnt learnt;
    for (const unsigned rank : members) {
        const ThreadOrder& member = order_of(block.threads[rank]);
        learnt = join(learnt, member.learnt);
        if (!member.partial || (!known.empty() && known.back() == member.partial.get())) continue;
        known.push_back(member.partial.get());
        first = std::min(first, member.partial->first);
        end = std::max<unsigned>(end, member.partial->first + member.partial->ticks.size());
    }
    auto merged = std::make_shared<PartialOrder>(PartialOrder{first, std::vector<Tick>(end - first)});
    for (const PartialOrder* part : known) {
        Tick* ticks = &merged->ticks[part->first - first];
        std::transform(part->ticks.begin(), part->ticks.end(), ticks, ticks,
                       [](Tick a, Tick b) { return std::max(a, b); });
    }
    for (const unsigned rank : covered) merged->ticks[rank - first] = tick;
    for (const unsigned rank : members) {
        ThreadOrder& member = order_of(block.threads[rank]);
        member.tick = tick;
        member.partial = merged;
        member.learnt = learnt;
    }
}

void Order::synchronise_warp(Block& block, unsigned warp, unsigned members, unsigned named) {
    const unsigned first = warp * kWarpSize;
    const unsigned lanes = std::min<unsigned>(kWarpSize, block.threads.size() - first);
    const unsigned existing = ~0U >> (kWarpSize - lanes);
    const std::span orders(&order_of(block.threads[first]), lanes);
    const bool are_alike = std::all_of(orders.begin(), orders.end(), [&](const ThreadOrder& lane) {
        return lane.learnt == orders[0].learnt && lane.partial == orders[0].partial;
    });
    if ((named & existing) == existing && are_alike) {
        const Tick tick = block_orders_[block.slot].warp_syncs[warp] = new_tick(block);
        for (ThreadOrder& lane : orders) {
            lane.tick = tick;
            lane.learnt.acquired_in_block = lane.learnt.seen;
        }
        return;
    }
    const auto ranks_of = [&](unsigned mask) {
        std::vector<unsigned> ranks;
        for (; mask != 0; mask &= mask - 1) ranks.push_back(first + std::countr_zero(mask));
        return ranks;
    };
    meet(block, ranks_of(members), ranks_of(named & existing));
}

/// A loop with a fence would fill memory with messages. So now and then all that came before is taken as ordered, as at
/// a barrier of the grid. That blames no correct program, and a loop's races come again in its next turn.
void Order::bound_messages(const Block& block) {
    constexpr std::size_t kMostInBlock = std::size_t{1} << 17;
    constexpr std::size_t kMostInGrid = std::size_t{1} << 21;
    if (messages_.size() < std::min(block_orders_[block.slot].earlier_messages + kMostInBlock, kMostInGrid)) return;
    forget_global_accesses();
    for (const Block* running : running_blocks_) {
        BlockOrder& order = block_orders_[running->slot];
        order.phase = new_tick(*running);
        order.has_fenced = false;
        order.earlier_messages = 0;
        order.threads.clear();
        order.phase_orders.clear();
    }
    messages_.clear();
    if (device::running_thread != nullptr) enter_thread(*device::running_thread);
}

void Order::fence(Thread& thread, device::Scope scope) {
    bound_messages(*thread.block);
    ThreadOrder& own = order_of(thread);
    Position position = position_of(thread);
    position.tick = own.tick = new_tick(*thread.block);
    messages_.add_fence(thread.block->number, std::move(position), scope, own.learnt.seen);
    own.learnt.acquired_in_block = own.learnt.seen;
    if (scope != device::Scope::Block) own.learnt.acquired = own.learnt.seen;
    entered_order_->has_fenced = true;
    enter_thread(thread);
}

void Order::forget_global_accesses() {
    moment.launch_start = (latest_tick_ + 1) << kTickShift;
    leave_block();
}

void Order::listen(device::Events& events) {
    events.kernel_started.connect([this](const device::Launch&) {
        if (kernel_depth_++ == 0) tick_owners_.clear();
        has_read_flags_ = false;
        forget_global_accesses();
    });
    events.kernel_finished.connect([this](const device::Launch&) {
        if (--kernel_depth_ == 0) messages_.clear();
        forget_global_accesses();
    });
    events.block_started.connect(std::bind_front(&Order::start_block, this));
    events.block_finished.connect([this](Block& block) {
        std::erase(running_blocks_, &block);
        leave_block();
    });
    events.barrier_passed.connect(std::bind_front(&Order::pass_barrier, this));
    events.grid_barrier_passed.connect([this](std::span<Block* const> blocks) {
        forget_global_accesses();
        for (Block* block : blocks) pass_barrier(*block);
    });
    events.group_barrier_passed.connect([this](Block& block, unsigned first, unsigned count) {
        std::vector<unsigned> ranks(count);
        std::iota(ranks.begin(), ranks.end(), first);
        meet(block, ranks, ranks);
    });
    events.warp_synchronised.connect(std::bind_front(&Order::synchronise_warp, this));
    events.phase_arrived.connect(std::bind_front(&Order::arrive_at_phase, this));
    events.phase_ended.connect(std::bind_front(&Order::end_phase, this));
    events.phase_awaited.connect(std::bind_front(&Order::await_phase, this));
    events.fenced.connect(std::bind_front(&Order::fence, this));
}

std::uint64_t Order::block_of(Record record) const {
    const auto after = std::partition_point(tick_owners_.begin(), tick_owners_.end(),
                                            [&](const auto& owner) { return owner.first <= tick_of(record); });
    return std::prev(after)->second;
}

bool Order::has_passed_barrier(const Block& block) const {
    return block_orders_[block.slot].phase != block_orders_[block.slot].start;
}

bool Order::is_in_running_block(Record record) const {
    const Block& block = *device::running_thread->block;
    if (tick_of(record) < block_orders_[block.slot].start) return false;
    return (tick_owners_.back().first <= tick_of(record) ? tick_owners_.back().second : block_of(record)) ==
           block.number;
}

bool Order::is_locally_ordered(Record record) const {
    return is_in_running_block(record) &&
           position_of(*device::running_thread).follows(rank_of(record), tick_of(record));
}

bool Order::is_ordered(Record record, bool for_write) {
    if (is_locally_ordered(record)) return true;
    const Learnt learnt = running_threads_knowledge();
    if (!for_write) return messages_.knows(learnt.seen, block_of(record), record);
    const auto knows = [&](const Knowledge* knowledge) { return messages_.knows(knowledge, block_of(record), record); };
    if (knows(learnt.acquired)) return true;
    if (is_in_running_block(record)) return knows(learnt.acquired_in_block);
    // One thread may acquire for its block, and hand over to the others with narrower fences.
    return std::ranges::any_of(
        messages_.acquired_within(device::running_thread->block->number, learnt.acquired_in_block), knows);
}

Learnt Order::running_threads_knowledge() {
    const Thread& thread = *device::running_thread;
    return block_orders_[thread.block->slot].threads.empty() ? Learnt{} : order_of(thread).learnt;
}

void Order::release_through(Address flag, device::Scope scope) {
    const Thread& thread = *device::running_thread;
    bound_messages(*thread.block);
    if (!entered_order_->has_fenced) return;
    Position position = position_of(thread);
    // A thread that spins on a lock would say the same thing again and again.
    const std::pair release{flag, position.tick * 2 + (scope == device::Scope::Block ? 1 : 0)};
    if (std::exchange(order_of(thread).latest_release, release) == release) return;
    messages_.add_flag_write(flag, thread.block->number, std::move(position), scope);
}

void Order::acquire_through(Address flag, bool is_ticket) {
    const Thread& thread = *device::running_thread;
    has_read_flags_ = true;
    const Learnt known = running_threads_knowledge();
    Learnt learnt = known;
    learnt.seen = messages_.read_flag(flag, thread.block->number, known.seen);
    if (is_ticket) {
        learnt.acquired = known.acquired == known.seen
                              ? learnt.seen
                              : messages_.read_flag(flag, thread.block->number, known.acquired);
    }
    if (learnt != known) order_of(thread).learnt = learnt;
}

std::optional<device::Scope> Order::widest_fence_after(Record record) const {
    return messages_.widest_fence_after(block_of(record), record);
}

}  // namespace clinic::checks
