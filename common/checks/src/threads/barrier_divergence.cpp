#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "check.hpp"
#include "clinic/device/image.hpp"
#include "program/wording.hpp"
#include "threads/waiting_groups.hpp"

namespace clinic::checks {
namespace {

class BarrierCheck : public Check {
public:
    explicit BarrierCheck(const Context& context) : Check(context) {
        listen(context.events.barrier_passed, &BarrierCheck::check_barrier);
    }

private:
    /// A barrier in a device function is a different barrier for each call of that function. Comparing the threads'
    /// stacks is slow, so it is done only the first times that a barrier is passed.
    bool came_through_different_calls(const device::Block& block) {
        constexpr unsigned kPassesCompared = 256;
        unsigned& passed = passes_[block.barrier_pc];
        if (passed == kPassesCompared) return false;
        ++passed;
        std::optional<CallStack> first;
        for (const device::Thread& thread : block.threads) {
            if (thread.wait != device::Wait::Barrier) continue;
            const CallStack stack = thread.wait_stack();
            if (!first) {
                first = stack;
                if (stack.end() - stack.begin() < 2 && device::is_users_code(block.barrier_pc))
                    passed = kPassesCompared;
                if (passed == kPassesCompared) return false;
            }
            const bool is_same =
                std::equal(stack.begin(), stack.end(), first->begin(), first->end(),
                           [](const device::Frame& a, const device::Frame& b) { return a.pc == b.pc; });
            if (!is_same) return true;
        }
        return false;
    }

    /// The innermost line at which the group's way differs from the other's.
    static Place parting_place(const WaitingGroup& group, const WaitingGroup& other) {
        const auto own =
            std::mismatch(group.calls.begin(), group.calls.end(), other.calls.begin(), other.calls.end()).first;
        return own != group.calls.end() ? *own : group.place;
    }

    void check_barrier(device::Block& block) {
        const FaultKey key{Kind::BarrierDivergence, block.barrier_pc};
        if (!(block.barrier_diverged || came_through_different_calls(block)) || findings_.count_repeat(key) != nullptr)
            return;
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
            if (&group != &groups.front())
                finding.related.push_back({group.place, "Another one holds " + group.name()});
        }
        if (barrier != finding.place)
            finding.related.push_back({barrier, "Each call of this function has a barrier of its own"});
        findings_.add(key, std::move(finding));
    }

    std::unordered_map<Address, unsigned> passes_;
};

}  // namespace

CLINIC_DEFINE_CHECK(barriers, BarrierCheck)

}  // namespace clinic::checks
