#include "libraries/operands.hpp"

#include <algorithm>

#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

std::size_t reach_of(const Operand& operand) {
    if (operand.rows == 0 || operand.columns == 0) return 0;
    return ((operand.columns - 1) * operand.leading + operand.rows) * operand.element_bytes;
}

bool is_usable(const Operand& operand) {
    const Allocation* allocation = find_allocation(operand.begin);
    return reach_of(operand) == 0 ||
           (allocation != nullptr && allocation->live && allocation->contains(operand.begin, reach_of(operand)));
}

void announce_columns(const Operand& operand, bool writes) {
    if (reach_of(operand) == 0) return;
    if (operand.part == Operand::Part::All && operand.leading == operand.rows) {
        touch(operand.begin, reach_of(operand), writes ? AccessKind::Write : AccessKind::Read);
        return;
    }
    const std::size_t diagonal = operand.skips_diagonal ? 0 : 1;
    for (std::size_t column = 0; column < operand.columns; ++column) {
        const std::size_t first = operand.part == Operand::Part::Lower ? column + 1 - diagonal : 0;
        const std::size_t end = operand.part == Operand::Part::Upper ? column + diagonal : operand.rows;
        const Address address = operand.begin + (column * operand.leading + first) * operand.element_bytes;
        if (first < end)
            touch(address, (end - first) * operand.element_bytes, writes ? AccessKind::Write : AccessKind::Read);
    }
}

}  // namespace

void check_operand(const Operand& operand) {
    involve(operand.begin);
    const Allocation* allocation = find_allocation(operand.begin);
    if (allocation != nullptr && !allocation->is_reachable_from(current_device().number)) {
        refuse(cudaErrorIllegalAddress, fmt::format("its {} is memory of device {}, and the current device is {}",
                                                    operand.name, allocation->device, current_device().number));
    }
    if (is_usable(operand)) return;
    if (allocation == nullptr || !allocation->live) {
        refuse(cudaErrorIllegalAddress,
               fmt::format("its {} is {}", operand.name,
                           allocation == nullptr ? "not device memory" : "memory that was freed"));
    }
    refuse(cudaErrorIllegalAddress,
           fmt::format("its {} needs {} bytes, and the allocation has {} from there", operand.name, reach_of(operand),
                       allocation->end() - std::min(operand.begin, allocation->end())));
}

bool announce_operands(const std::vector<Operand>& operands) {
    for (const Operand& operand : operands) {
        if (operand.use != Use::Write) announce_columns(operand, false);
    }
    for (const Operand& operand : operands) {
        if (operand.use != Use::Read) announce_columns(operand, true);
    }
    return std::all_of(operands.begin(), operands.end(), is_usable);
}

void await_lists(cudaStream_t stream, std::initializer_list<const void*> lists, int count) {
    const auto entries = static_cast<std::size_t>(std::max(count, 0));
    for (const void* list : lists)
        check_operand({"list of matrices", address_of(list), sizeof list, entries, 1, entries});
    if (stream_of(stream).capture) __clinic_unsupported("a batched product with lists of matrices in a capture");
    wait_for(ready_time(stream_of(stream)));
}

void queue_library_work(cudaStream_t stream, std::vector<Operand> operands, std::function<void()> work) {
    for (const Operand& operand : operands) check_operand(operand);
    enqueue(stream_of(stream),
            make_action(ActionKind::Library, [operands = std::move(operands), work = std::move(work)] {
                if (announce_operands(operands)) work();
            }));
}

}  // namespace clinic::device
