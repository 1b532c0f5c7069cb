// Reductions over a tile or a coalesced group. Every member gets the result.
#pragma once

#include "cooperative_groups/scan.h"

namespace cooperative_groups {

template <class T, class Operation>
CLINIC_DEVICE T reduce(const coalesced_group& group, T value, Operation operation) {
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

template <unsigned Size, class Parent, class T, class Operation>
CLINIC_DEVICE T reduce(const thread_block_tile<Size, Parent>& tile, T value, Operation operation) {
    if constexpr (Size <= 32) {
        for (unsigned distance = Size / 2; distance > 0; distance /= 2)
            value = operation(value, tile.shfl_xor(value, distance));
        return value;
    } else {
        return tile.shfl(inclusive_scan(tile, value, operation), Size - 1);
    }
}

template <class Group, class Atomic, class T, class Operation>
CLINIC_DEVICE void reduce_update_async(const Group& group, Atomic&& total, T value, Operation operation) {
    value = reduce(group, value, operation);
    if (group.thread_rank() != 0) return;
    auto seen = total.load();
    while (!total.compare_exchange_weak(seen, operation(seen, value))) {
    }
}

}  // namespace cooperative_groups
