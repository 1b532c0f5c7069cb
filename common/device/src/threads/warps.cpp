// Shuffles, votes and the other operations of a warp.
#include <algorithm>
#include <bit>

#include "clinic/device/events.hpp"
#include "threads/grid_run.hpp"
#include "threads/meetings.hpp"
#include "threads/scheduling.hpp"
#include "threads/warp_task.hpp"

namespace clinic::device {
namespace {

/// Some lanes of one warp.
class Lanes {
public:
    Lanes(Block& block, unsigned warp, unsigned mask)
        : first_(&block.threads[std::size_t{warp} * kWarpSize]), mask_(mask) {}

    unsigned mask() const { return mask_; }
    Thread& operator[](unsigned lane) const { return first_[lane]; }
    Thread& lowest() const { return first_[std::countr_zero(mask_)]; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (unsigned rest = mask_; rest != 0; rest &= rest - 1) visit(first_[std::countr_zero(rest)]);
    }

    template <class Test>
    unsigned where(Test test) const {
        unsigned found = 0;
        for_each([&](const Thread& thread) { found |= test(thread) ? 1U << thread.lane() : 0; });
        return found;
    }

private:
    Thread* first_;
    unsigned mask_;
};

/// A lane whose source would lie outside its section of `width` lanes keeps its own value.
unsigned shuffle_source(const WarpRequest& request, unsigned lane) {
    const unsigned within = (static_cast<unsigned>(request.width) - 1) % kWarpSize;
    const unsigned first = lane & ~within;
    const unsigned last = first | within;
    const unsigned operand = static_cast<unsigned>(request.lane) % kWarpSize;
    switch (request.op) {
        case WarpOp::ShuffleUp: return lane >= first + operand ? lane - operand : lane;
        case WarpOp::ShuffleDown: return lane + operand <= last ? lane + operand : lane;
        case WarpOp::ShuffleXor: return (lane ^ operand) <= last ? lane ^ operand : lane;
        default: return first | (operand & within);
    }
}

unsigned combine(WarpOp op, unsigned a, unsigned b) {
    switch (op) {
        case WarpOp::ReduceAdd: return a + b;
        case WarpOp::ReduceMinSigned: return std::min<int>(static_cast<int>(a), static_cast<int>(b));
        case WarpOp::ReduceMaxSigned: return std::max<int>(static_cast<int>(a), static_cast<int>(b));
        case WarpOp::ReduceMinUnsigned: return std::min(a, b);
        case WarpOp::ReduceMaxUnsigned: return std::max(a, b);
        case WarpOp::ReduceAnd: return a & b;
        case WarpOp::ReduceOr: return a | b;
        default: return a ^ b;
    }
}

/// For the operations that give every lane the same answer.
Bits common_result(const Lanes& lanes) {
    const WarpRequest& request = lanes.lowest().request;
    const auto votes = [&] { return lanes.where([](const Thread& thread) { return thread.request.value != 0; }); };
    switch (request.op) {
        case WarpOp::Sync: return 0;
        case WarpOp::ActiveMask: return lanes.mask();
        case WarpOp::Ballot: return votes();
        case WarpOp::All: return votes() == lanes.mask() ? 1 : 0;
        case WarpOp::Any: return votes() != 0 ? 1 : 0;
        case WarpOp::Uniform: return votes() == 0 || votes() == lanes.mask() ? 1 : 0;
        case WarpOp::MatchAll: {
            const unsigned same =
                lanes.where([&](const Thread& thread) { return thread.request.value == request.value; });
            return same == lanes.mask() ? same : 0;
        }
        default: break;
    }
    auto total = static_cast<unsigned>(request.value);
    lanes.for_each([&](const Thread& thread) {
        if (&thread != &lanes.lowest()) total = combine(request.op, total, static_cast<unsigned>(thread.request.value));
    });
    return total;
}

void compute_results(const Lanes& lanes) {
    const WarpOp op = lanes.lowest().request.op;
    if (op >= WarpOp::ShuffleIndex && op <= WarpOp::ShuffleXor) {
        lanes.for_each([&](Thread& thread) {
            const unsigned source = shuffle_source(thread.request, thread.lane());
            const bool takes_part = (lanes.mask() >> source & 1) != 0;
            thread.result = takes_part ? lanes[source].request.value : 0;
            thread.result_label = takes_part ? lanes[source].request.label : 0;
            if (!takes_part) events.shuffle_undefined(thread, source, thread.result_label);
        });
        return;
    }
    abi::Label label = 0;
    lanes.for_each([&](const Thread& thread) { label = std::max(label, thread.request.label); });
    lanes.for_each([&](Thread& thread) { thread.result_label = label; });
    if (op == WarpOp::MatchAny) {
        lanes.for_each([&](Thread& thread) {
            thread.result =
                lanes.where([&](const Thread& other) { return other.request.value == thread.request.value; });
        });
    } else {
        const Bits result = common_result(lanes);
        lanes.for_each([&](Thread& thread) { thread.result = result; });
    }
}

void complete(Block& block, unsigned warp, unsigned members, unsigned named) {
    const Lanes lanes(block, warp, members);
    if (lanes.lowest().request.op == WarpOp::Task) {
        run_warp_task(block, warp, members);
    } else {
        compute_results(lanes);
    }
    if (lanes.lowest().request.op != WarpOp::ActiveMask) events.warp_synchronised(block, warp, members, named);
    block.warps[warp].waiting &= ~members;
    lanes.for_each([](Thread& thread) { GridRun::active().wake(thread); });
    ++visible_changes;
}

/// The waiting lanes that take part in the same operation as `thread`.
unsigned partners_of(const Thread& thread) {
    const Warp& warp = thread.block->warps[thread.warp()];
    const WarpRequest& request = thread.request;
    return Lanes(*thread.block, thread.warp(), request.mask & warp.waiting).where([&](const Thread& other) {
        return other.request.op == request.op && ((other.request.mask ^ request.mask) & warp.live) == 0;
    });
}

void complete_if_all_arrived(Thread& thread) {
    const Warp& warp = thread.block->warps[thread.warp()];
    const unsigned members = thread.request.mask & warp.live;
    if (thread.request.op == WarpOp::ActiveMask || (members & ~warp.waiting) != 0) return;
    if (partners_of(thread) == members) complete(*thread.block, thread.warp(), members, thread.request.mask);
}

}  // namespace

void complete_warp_operations(Block& block, unsigned warp) {
    Lanes(block, warp, block.warps[warp].waiting).for_each([](Thread& thread) {
        if (thread.wait == Wait::Warp) complete_if_all_arrived(thread);
    });
}

bool settle_active_masks(Block& block) {
    bool settled = false;
    for (unsigned warp = 0; warp < block.warps.size(); ++warp) {
        Lanes(block, warp, block.warps[warp].waiting).for_each([&](const Thread& thread) {
            if (thread.wait != Wait::Warp || thread.request.op != WarpOp::ActiveMask) return;
            const CallStack here = thread.wait_stack();
            const unsigned together = Lanes(block, warp, block.warps[warp].waiting).where([&](const Thread& other) {
                const CallStack there = other.wait_stack();
                return std::equal(here.begin(), here.end(), there.begin(), there.end(),
                                  [](const Frame& a, const Frame& b) { return a.pc == b.pc; });
            });
            complete(block, warp, together, together);
            settled = true;
        });
    }
    return settled;
}

bool force_stuck_warp(Block& block) {
    for (unsigned warp = 0; warp < block.warps.size(); ++warp) {
        if (block.warps[warp].waiting == 0) continue;
        Thread& thread = Lanes(block, warp, block.warps[warp].waiting).lowest();
        const unsigned arrived = partners_of(thread);
        const unsigned absent = thread.request.mask & block.warps[warp].live & ~arrived;
        if (thread.request.op != WarpOp::Task) events.warp_fault(thread, WarpFault::LanesNeverArrive, absent);
        complete(block, warp, arrived, arrived);
        return true;
    }
    return false;
}

}  // namespace clinic::device

using namespace clinic::device;

Bits __clinic_device_warp(WarpOp op, unsigned mask, Bits value, int lane, int width) {
    Thread& thread = *running_thread;
    const unsigned own_bit = 1U << thread.lane();
    thread.wait = Wait::Warp;
    thread.wait_frame = address_of(__builtin_frame_address(0));
    thread.request = {op, mask, value, lane, width, label_slots[0]};
    if (op != WarpOp::ActiveMask && (mask & own_bit) == 0) {
        events.warp_fault(thread, WarpFault::CallerNotInMask, own_bit);
        thread.request.mask = own_bit;
    }
    thread.block->warps[thread.warp()].waiting |= own_bit;
    complete_if_all_arrived(thread);
    GridRun::active().suspend(thread);
    label_slots[0] = thread.result_label;
    return thread.result;
}
