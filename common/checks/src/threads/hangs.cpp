#include <fmt/core.h>

#include "check.hpp"
#include "clinic/device/memory.hpp"
#include "program/wording.hpp"
#include "threads/waiting_groups.hpp"

namespace clinic::checks {
namespace {

std::string awaited_by(const device::Thread& thread) {
    switch (thread.wait) {
        case device::Wait::Barrier: return "the rest of the block to reach a barrier";
        case device::Wait::GroupBarrier: return "the rest of the tile to reach a barrier";
        case device::Wait::GridBarrier: return "the rest of the grid to reach a barrier";
        case device::Wait::Phase: return "more arrivals at a barrier or at a stage of a pipeline";
        case device::Wait::Warp: return "other lanes to reach a warp operation";
        default: break;
    }
    const Address address = thread.polls.latest();
    const Allocation* allocation = device::find_allocation(address);
    return (allocation != nullptr ? element_name(*allocation, buffer_of(*allocation, sizeof(int)), address)
                                  : "a value") +
           " to change";
}

class HangCheck : public Check {
public:
    explicit HangCheck(const Context& context) : Check(context) {
        listen(context.events.hung, &HangCheck::report_hang);
    }

private:
    void report_hang(std::span<device::Block* const> blocks) {
        std::vector<WaitingGroup> groups = waiting_groups(blocks);
        std::stable_partition(groups.begin(), groups.end(),
                              [](const WaitingGroup& group) { return group.first->wait == device::Wait::Turn; });
        const WaitingGroup& first = groups.front();
        const device::Launch& launch = *blocks.front()->launch;
        Finding finding{.place = first.place,
                        .message = fmt::format("`{}` never ends: it waits for {}, and no thread can make that happen",
                                               launch.kernel->name, awaited_by(*first.first)),
                        .who = first.name(),
                        .on_gpu = "On a GPU the kernel runs for ever, or until a display's watchdog ends it."};
        for (const WaitingGroup& group : groups) {
            const std::string waits = "for " + awaited_by(*group.first);
            finding.timeline.push_back(
                {group.name(), {{report::StepKind::Conflict, 0, "waits " + waits, group.place}}});
            if (&group == &first) continue;
            finding.related.push_back({group.place, fmt::format("{} {} {}", capitalised(group.name()),
                                                                group.size == 1 ? "waits" : "wait", waits)});
        }
        if (first.first->wait == device::Wait::GridBarrier && blocks.size() < launch.blocks()) {
            finding.cause =
                "A whole block has returned before the barrier. Guard the work, and let every thread reach it.";
        } else if (first.first->wait == device::Wait::Phase) {
            finding.cause =
                "A phase ends only when as many threads have arrived as the barrier was told to expect. In a pipeline, "
                "every producer must commit each stage and every consumer must release it.";
        } else if (blocks.size() > 1 && blocks.back()->number + 1 < launch.blocks()) {
            finding.cause =
                "A GPU starts a block only when there is room for it, so a running block must not wait for a later "
                "one.";
        }
        findings_.add({Kind::Hang, launch.kernel->serial}, std::move(finding));
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(hangs, HangCheck)

}  // namespace clinic::checks
