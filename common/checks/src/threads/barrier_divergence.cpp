#include <fmt/core.h>

#include "clinic/device/events.hpp"
#include "findings.hpp"
#include "listeners.hpp"
#include "program/wording.hpp"
#include "threads/waiting_groups.hpp"

namespace clinic::checks {
namespace {

void check_barrier(device::Block& block) {
    const FaultKey key{Kind::BarrierDivergence, block.barrier_pc};
    if (!block.barrier_diverged || count_repeat(key) != nullptr) return;
    const std::array<device::Block*, 1> blocks = {&block};
    const std::vector<WaitingGroup> groups = waiting_groups(blocks);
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
    add_finding(key, std::move(finding));
}

}  // namespace

void start_barrier_check() { device::events.barrier_passed.connect(check_barrier); }

}  // namespace clinic::checks
