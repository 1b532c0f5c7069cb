// PTX's ldmatrix, stmatrix and movmatrix. Each eight lanes name the rows of one matrix, and each lane has a register
// with two elements of every matrix.
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "memory/call_access.hpp"
#include "tensor_cores/fragments.hpp"
#include "threads/warp_task.hpp"

namespace clinic::device {
namespace {

constexpr unsigned kRowLength = 8;
constexpr std::size_t kHalfBytes = 2;

struct RowTask : WarpTask {
    Address row = 0;
    unsigned count = 0;
    bool transposes = false;
    std::array<LabelledBits, kRowLength> in_registers{};
    std::array<LabelledBits, kRowLength> in_row{};
};

RowTask& row_task(WarpTask::Lanes lanes, unsigned lane) { return static_cast<RowTask&>(*lanes[lane]); }

/// Calls `visit(element of a register, the task that names its row, column)` for every element.
template <class Visit>
void for_each_half(WarpTask::Lanes lanes, Visit visit) {
    const RowTask& first = row_task(lanes, 0);
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        for (unsigned index = 0; index < 2 * first.count; ++index) {
            MatrixPlace place{lane / 4, lane % 4 * 2 + index % 2};
            if (first.transposes) std::swap(place.row, place.column);
            visit(row_task(lanes, lane).in_registers[index], row_task(lanes, index / 2 * kRowLength + place.row),
                  place.column);
        }
    }
}

void gather_rows(WarpTask::Lanes lanes) {
    for_each_half(lanes, [](LabelledBits& held, const RowTask& owner, unsigned column) {
        held = peek(find_allocation(owner.row), owner.pc, owner.row + column * kHalfBytes, kHalfBytes);
    });
}

void scatter_rows(WarpTask::Lanes lanes) {
    for_each_half(lanes,
                  [](const LabelledBits& held, RowTask& owner, unsigned column) { owner.in_row[column] = held; });
}

void transpose_registers(WarpTask::Lanes lanes) {
    scatter_rows(lanes);
    row_task(lanes, 0).transposes = true;
    for_each_half(lanes,
                  [](LabelledBits& held, const RowTask& owner, unsigned column) { held = owner.in_row[column]; });
}

}  // namespace
}  // namespace clinic::device

void __clinic_device_matrix_rows(__clinic::RowMove move, void* registers, void* row, unsigned count,
                                 unsigned transposes) {
    using namespace clinic::device;
    using enum __clinic::RowMove;
    constexpr std::size_t kRowBytes = kRowLength * kHalfBytes;
    RowTask task{move == Load    ? WarpTask{"`ldmatrix`", users_call(), gather_rows}
                 : move == Store ? WarpTask{"`stmatrix`", users_call(), scatter_rows}
                                 : WarpTask{"`movmatrix`", users_call(), transpose_registers},
                 address_of(row), count, move != Transpose && transposes != 0};
    const std::span held(task.in_registers.data(), 2 * count);
    if (move != Load) load_values(task.pc, address_of(registers), kHalfBytes, held);
    if (join_warp(task) && move != Transpose && running_thread->lane() < count * kRowLength) {
        const Allocation* allocation = find_allocation(task.row);
        if (allocation != nullptr && allocation->space != Space::Shared)
            events.misused({MisuseKind::NotShared, *running_thread, task.operation, task.pc, task.row});
        Access load = access_for_call(task.pc, AccessKind::Read, task.row, kRowBytes, kRowBytes);
        if (move == Load) access_in_kernel(load, 0);
        if (move == Store) store_values(task.pc, task.row, kHalfBytes, task.in_row, kRowBytes);
    }
    if (move != Store) store_values(task.pc, address_of(registers), kHalfBytes, held);
}
