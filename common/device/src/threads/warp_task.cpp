#include "threads/warp_task.hpp"

#include "clinic/device/events.hpp"

namespace clinic::device {

bool join_warp(WarpTask& task) {
    __clinic_device_warp(WarpOp::Task, ~0U, address_of(&task), 0, kWarpSize);
    return task.is_done;
}

void run_warp_task(Block& block, unsigned warp, unsigned members) {
    const auto task_of = [&](unsigned lane) {
        return pointer_to<WarpTask>(block.threads[warp * kWarpSize + lane].request.value);
    };
    const WarpTask& first = *task_of(std::countr_zero(members));
    if (members != ~0U)
        return events.misused({MisuseKind::PartOfWarp, *first.thread, first.operation, first.pc, members});
    std::array<WarpTask*, kWarpSize> tasks{};
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        const WarpTask& task = *(tasks[lane] = task_of(lane));
        if (task.pc != first.pc || task.combine != first.combine)
            return events.misused(
                {MisuseKind::DifferentCalls, *first.thread, first.operation, first.pc, lane, task.pc});
    }
    for (WarpTask* task : tasks) task->is_done = true;
    first.combine(tasks);
}

}  // namespace clinic::device
