#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "clinic/device/events.hpp"
#include "findings.hpp"
#include "listeners.hpp"
#include "program/wording.hpp"
#include "threads/waiting_groups.hpp"

namespace clinic::checks {
namespace {

/// A barrier in a device function is a different barrier for each call of that function. Comparing the threads' stacks
/// is slow, so it is done only the first times that a barrier is passed.
bool came_through_different_calls(const device::Block& block) {
    constexpr unsigned kPassesCompared = 256;
    static std::unordered_map<Address, unsigned> passes;
    unsigned& passed = passes[block.barrier_pc];
    if (passed == kPassesCompared) return false;
    ++passed;
    std::optional<CallStack> first;
    for (const device::Thread& thread : block.threads) {
        if (thread.wait != device::Wait::Barrier) continue;
        const CallStack stack = thread.wait_stack();
        if (!first) {
            first = stack;
            if (users_calls(stack).size() < 2) passed = kPassesCompared;
            if (passed == kPassesCompared) return false;
        }
        const bool is_same = std::equal(stack.begin(), stack.end(), first->begin(), first->end(),
                                        [](const device::Frame& a, const device::Frame& b) { return a.pc == b.pc; });
        if (!is_same && users_calls(stack) != users_calls(*first)) return true;
    }
    return false;
}

/// The innermost line at which the group's way differs from the other's.
Place parting_place(const WaitingGroup& group, const WaitingGroup& other) {
    const auto own =
        std::mismatch(group.calls.begin(), group.calls.end(), other.calls.begin(), other.calls.end()).first;
    return own != group.calls.end() ? place_of(*own) : group.place;
}

void check_barrier(device::Block& block) {
    const FaultKey key{Kind::BarrierDivergence, block.barrier_pc};
    if (!(block.barrier_diverged || came_through_different_calls(block)) || count_repeat(key) != nullptr) return;
    const std::array<device::Block*, 1> blocks = {&block};
    std::vector<WaitingGroup> groups = waiting_groups(blocks);
    const Place barrier = groups.front().place;
    for (WaitingGroup& group : groups)
        group.place = parting_place(group, &group == &groups.front() ? groups.back() : groups.front());
    Finding finding{.place = groups.front().place,
                    .message = "the threads of one block wait at different barriers",
                    .who = groups.front().name() + ", at this one",
                    .cause =
                        "Every thread of a block must reach the same __syncthreads() the same number of times. A "
                        "condition or a loop around it must not depend on the thread.",
                    .on_gpu = "On a GPU the result is undefined: the threads may go on too early, or hang."};
    for (const WaitingGroup& group : groups) {
        finding.timeline.push_back(
            {group.name(), {{report::StepKind::Conflict, 0, "waits at a barrier", group.place}}});
        if (&group != &groups.front()) finding.related.push_back({group.place, "Another one holds " + group.name()});
    }
    if (barrier != finding.place)
        finding.related.push_back({barrier, "Each call of this function has a barrier of its own"});
    add_finding(key, std::move(finding));
}

}  // namespace

void start_barrier_check() { device::events.barrier_passed.connect(check_barrier); }

}  // namespace clinic::checks
