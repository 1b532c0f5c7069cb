// The order that a barrier with a separate arrival and wait gives: what any thread did before it arrived comes before
// what any thread does after it has waited. What lies between a thread's arrival and its wait is ordered with nothing.
#include <algorithm>

#include "races/order.hpp"

namespace clinic::checks {
namespace {

void raise_ticks(std::vector<Tick>& ticks, const PartialOrder& part) {
    const auto first = ticks.begin() + part.first;
    std::transform(part.ticks.begin(), part.ticks.end(), first, first, [](Tick a, Tick b) { return std::max(a, b); });
}

}  // namespace

void Order::arrive_at_phase(device::Address barrier) {
    const device::Thread& thread = *device::running_thread;
    ThreadOrder& own = order_of(thread);
    BlockOrder& block = block_orders_[thread.block->slot];
    PhaseOrder& order = block.phase_orders[barrier];
    std::vector<Tick>& ticks = order.arrived.ticks;
    ticks.resize(block.threads.size());
    if (own.partial && std::exchange(order.latest_merged, own.partial) != own.partial) raise_ticks(ticks, *own.partial);
    const std::size_t first = std::size_t{thread.warp()} * device::kWarpSize;
    for (std::size_t rank = first; rank < std::min(first + device::kWarpSize, ticks.size()); ++rank)
        ticks[rank] = std::max(ticks[rank], block.warp_syncs[thread.warp()]);
    ticks[thread.rank] = own.tick = new_tick(*thread.block);
    order.arrived_knowledge = join(order.arrived_knowledge, own.learnt);
    enter_thread(thread);
}

void Order::end_phase(device::Block& block, device::Address barrier) {
    PhaseOrder& order = block_orders_[block.slot].phase_orders[barrier];
    order.ended = std::make_shared<PartialOrder>(order.arrived);
    order.ended_knowledge = order.arrived_knowledge;
    order.latest_wait = {nullptr, order.ended};
}

void Order::await_phase(device::Address barrier) {
    const device::Thread& thread = *device::running_thread;
    ThreadOrder& own = order_of(thread);
    PhaseOrder& order = block_orders_[thread.block->slot].phase_orders[barrier];
    if (!order.ended) return;
    auto& [before, after] = order.latest_wait;
    if (before != own.partial) {
        auto merged = std::make_shared<PartialOrder>(*order.ended);
        if (own.partial) raise_ticks(merged->ticks, *own.partial);
        order.latest_wait = {own.partial, std::move(merged)};
    }
    own.partial = after;
    own.learnt = join(own.learnt, order.ended_knowledge);
}

}  // namespace clinic::checks
