#include "races/order.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <utility>

#include "clinic/checks/access.hpp"
#include "clinic/device/events.hpp"
#include "races/messages.hpp"

namespace clinic::checks {
namespace {

using device::Block;
using device::kWarpSize;
using device::Thread;

constexpr Record kNever = ~Record{0};

struct ThreadOrder {
    Tick tick = 0;  ///< Counts only when it is later than the block's phase.
    std::shared_ptr<const PartialOrder> partial;
    const Knowledge* knowledge = nullptr;
    bool follows_fence = false;
    std::pair<Address, Tick> latest_release;
};

struct BlockOrder {
    Tick start = 0;
    Tick phase = 0;  ///< The tick of the latest barrier.
    bool has_fenced = false;
    /// Until a fence, a flag or a warp operation, all threads are alike and need no state of their own.
    std::vector<ThreadOrder> threads;
    std::vector<Tick> warp_syncs;
};

Tick latest_tick = 0;
/// From each of these ticks up to the next, ticks went to one block.
std::vector<std::pair<Tick, std::uint64_t>> tick_owners;
std::deque<BlockOrder> block_orders;
std::vector<const Block*> running_blocks;
const Block* entered_block = nullptr;
const Block* uniform_block = nullptr;  ///< The entered block, while its threads have no state of their own.
BlockOrder* entered_order = nullptr;
Messages messages;
bool never_follows_fence = false;
int kernel_depth = 0;

void leave_block() { entered_block = uniform_block = nullptr; }

Tick new_tick(const Block& block) {
    if (tick_owners.empty() || tick_owners.back().second != block.number) {
        tick_owners.emplace_back(latest_tick + 1, block.number);
    }
    return ++latest_tick;
}

ThreadOrder& order_of(const Thread& thread) {
    BlockOrder& order = block_orders[thread.block->slot];
    if (order.threads.empty()) {
        uniform_block = nullptr;
        order.threads.resize(thread.block->threads.size());
        order.warp_syncs.assign(thread.block->warps.size(), 0);
    }
    return order.threads[thread.rank];
}

Position position_of(const Thread& thread) {
    const BlockOrder& block = block_orders[thread.block->slot];
    if (block.threads.empty()) return {thread.rank, block.phase + 1, block.phase};
    const ThreadOrder& own = block.threads[thread.rank];
    return {thread.rank, std::max(own.tick, block.phase) + 1, block.phase, block.warp_syncs[thread.warp()],
            own.partial};
}

void enter_block(const Block& block) {
    entered_block = &block;
    entered_order = &block_orders[block.slot];
    const auto& facts = block.launch->kernel->facts;
    const bool keeps_all = facts.reaches_fence != 0;
    moment.phase_start = entered_order->phase << kTickShift;
    moment.finished_before = keeps_all ? 0 : block_orders[running_blocks.front()->slot].start << kTickShift;
    moment.pair_from = keeps_all || running_blocks.size() > 1 ? kNever : moment.phase_start;
    moment.pair_differs_in = facts.reaches_warp_order != 0 ? kRankMask & kRankMask << 5 : kRankMask;
}

[[gnu::noinline]] void enter_any_thread(const Thread& thread) {
    if (path.has_unsettled_writes) settle_writes();
    if (thread.block != entered_block) enter_block(*thread.block);
    Tick tick = entered_order->phase;
    path.follows_fence = &never_follows_fence;
    uniform_block = entered_block;
    if (!entered_order->threads.empty()) {
        ThreadOrder& own = entered_order->threads[thread.rank];
        tick = std::max(tick, own.tick);
        path.follows_fence = &own.follows_fence;
        uniform_block = nullptr;
    }
    moment.stamp = tick << kTickShift | Record{thread.rank} << kRankShift;
}

void enter_thread(Thread& thread) {
    if (thread.block != uniform_block || path.has_unsettled_writes) [[unlikely]]
        return enter_any_thread(thread);
    moment.stamp = moment.phase_start | Record{thread.rank} << kRankShift;
}

void start_block(Block& block) {
    if (block_orders.size() <= block.slot) block_orders.resize(block.slot + 1);
    BlockOrder& order = block_orders[block.slot];
    order.start = order.phase = new_tick(block);
    order.has_fenced = false;
    order.threads.clear();
    path.follows_fence = &never_follows_fence;
    running_blocks.push_back(&block);
    leave_block();
}

void pass_barrier(Block& block) {
    BlockOrder& order = block_orders[block.slot];
    order.phase = new_tick(block);
    const Knowledge* common = nullptr;
    const Knowledge* latest = nullptr;
    for (const ThreadOrder& thread : order.threads) {
        if (std::exchange(latest, thread.knowledge) != thread.knowledge) common = messages.join(common, latest);
    }
    for (ThreadOrder& thread : order.threads) {
        thread.knowledge = common;
        thread.partial = nullptr;
    }
    leave_block();
}

/// `members` meet. Afterwards they know all that any of them knew, and the accesses of the threads in `covered`.
void meet(Block& block, const std::vector<unsigned>& members, const std::vector<unsigned>& covered) {
    const Tick tick = new_tick(block);
    unsigned first = covered.front();
    unsigned end = covered.back() + 1;
    std::vector<const PartialOrder*> known;
    const Knowledge* knowledge = nullptr;
    for (const unsigned rank : members) {
        const ThreadOrder& member = order_of(block.threads[rank]);
        knowledge = messages.join(knowledge, member.knowledge);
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
        member.knowledge = knowledge;
    }
}

void synchronise_warp(Block& block, unsigned warp, unsigned members, unsigned named) {
    const unsigned first = warp * kWarpSize;
    const unsigned lanes = std::min<unsigned>(kWarpSize, block.threads.size() - first);
    const unsigned existing = ~0U >> (kWarpSize - lanes);
    const std::span orders(&order_of(block.threads[first]), lanes);
    const bool are_alike = std::all_of(orders.begin(), orders.end(), [&](const ThreadOrder& lane) {
        return lane.knowledge == orders[0].knowledge && lane.partial == orders[0].partial;
    });
    if ((named & existing) == existing && are_alike) {
        const Tick tick = block_orders[block.slot].warp_syncs[warp] = new_tick(block);
        for (ThreadOrder& lane : orders) lane.tick = tick;
        return;
    }
    const auto ranks_of = [&](unsigned mask) {
        std::vector<unsigned> ranks;
        for (; mask != 0; mask &= mask - 1) ranks.push_back(first + std::countr_zero(mask));
        return ranks;
    };
    meet(block, ranks_of(members), ranks_of(named & existing));
}

void fence(Thread& thread, device::Scope scope) {
    ThreadOrder& own = order_of(thread);
    Position position = position_of(thread);
    position.tick = own.tick = new_tick(*thread.block);
    messages.add_fence(thread.block->number, std::move(position), scope, own.knowledge);
    entered_order->has_fenced = own.follows_fence = true;
    enter_thread(thread);
}

void forget_global_accesses() {
    moment.launch_start = (latest_tick + 1) << kTickShift;
    leave_block();
}

}  // namespace

void start_order() {
    using device::events;
    path.follows_fence = &never_follows_fence;
    events.kernel_started.connect([](const device::Launch&) {
        if (kernel_depth++ == 0) tick_owners.clear();
        forget_global_accesses();
    });
    events.kernel_finished.connect([](const device::Launch&) {
        if (--kernel_depth == 0) messages.clear();
        forget_global_accesses();
    });
    events.block_started.connect(start_block);
    events.block_finished.connect([](Block& block) {
        std::erase(running_blocks, &block);
        leave_block();
    });
    events.thread_entered.connect(enter_thread);
    events.barrier_passed.connect(pass_barrier);
    events.grid_barrier_passed.connect([](std::span<Block* const> blocks) {
        forget_global_accesses();
        for (Block* block : blocks) pass_barrier(*block);
    });
    events.group_barrier_passed.connect([](Block& block, unsigned first, unsigned count) {
        std::vector<unsigned> ranks(count);
        std::iota(ranks.begin(), ranks.end(), first);
        meet(block, ranks, ranks);
    });
    events.warp_synchronised.connect(synchronise_warp);
    events.fenced.connect(fence);
}

std::uint64_t block_of(Record record) {
    const auto after = std::partition_point(tick_owners.begin(), tick_owners.end(),
                                            [&](const auto& owner) { return owner.first <= tick_of(record); });
    return std::prev(after)->second;
}

bool has_passed_barrier(const Block& block) { return block_orders[block.slot].phase != block_orders[block.slot].start; }

bool has_block_fenced() { return entered_order->has_fenced; }

bool is_in_running_block(Record record) {
    const Block& block = *device::running_thread->block;
    if (tick_of(record) < block_orders[block.slot].start) return false;
    return (tick_owners.back().first <= tick_of(record) ? tick_owners.back().second : block_of(record)) == block.number;
}

bool is_locally_ordered(Record record) {
    return is_in_running_block(record) &&
           position_of(*device::running_thread).follows(rank_of(record), tick_of(record));
}

bool is_ordered(Record record) {
    if (is_locally_ordered(record)) return true;
    const Thread& thread = *device::running_thread;
    return !entered_order->threads.empty() && messages.knows(order_of(thread).knowledge, block_of(record), record);
}

const void* running_threads_knowledge() {
    return entered_order->threads.empty() ? nullptr : order_of(*device::running_thread).knowledge;
}

void release_through(Address flag, device::Scope scope) {
    if (!has_block_fenced()) return;
    const Thread& thread = *device::running_thread;
    Position position = position_of(thread);
    // A thread that spins on a lock would say the same thing again and again.
    const std::pair release{flag, position.tick * 2 + (scope == device::Scope::Block ? 1 : 0)};
    if (std::exchange(order_of(thread).latest_release, release) == release) return;
    messages.add_flag_write(flag, thread.block->number, std::move(position), scope);
}

void acquire_through(Address flag) {
    const Thread& thread = *device::running_thread;
    const Knowledge* known = entered_order->threads.empty() ? nullptr : order_of(thread).knowledge;
    const Knowledge* learnt = messages.read_flag(flag, thread.block->number, known);
    if (learnt != known) order_of(thread).knowledge = learnt;
}

std::optional<device::Scope> widest_fence_after(Record record) {
    return messages.widest_fence_after(block_of(record), record);
}

}  // namespace clinic::checks
