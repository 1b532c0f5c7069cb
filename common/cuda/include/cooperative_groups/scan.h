// Prefix sums over a tile or a coalesced group, and the operations that they and reductions take.
#pragma once

#include "cooperative_groups.h"

namespace cooperative_groups {

#define CLINIC_OPERATION(name, result)                                       \
    template <class T>                                                       \
    struct name {                                                            \
        CLINIC_DEVICE_INLINE T operator()(T a, T b) const { return result; } \
    };
CLINIC_OPERATION(plus, a + b)
CLINIC_OPERATION(less, b < a ? b : a)
CLINIC_OPERATION(greater, a < b ? b : a)
CLINIC_OPERATION(bit_and, (a & b))
CLINIC_OPERATION(bit_or, a | b)
CLINIC_OPERATION(bit_xor, a ^ b)
#undef CLINIC_OPERATION

template <class Group, class T, class Operation = plus<T>>
CLINIC_DEVICE T inclusive_scan(const Group& group, T value, Operation operation = {}) {
    if constexpr (std::is_base_of<coalesced_group, Group>::value) {
        for (unsigned distance = 1; distance < group.size(); distance *= 2) {
            const T earlier = group.shfl_up(value, distance);
            if (group.thread_rank() >= distance) value = operation(value, earlier);
        }
    } else {
        value = inclusive_scan(tiled_partition<32>(group), value, operation);
        for (unsigned first = 32; first < group.size(); first += 32) {
            const T earlier = group.shfl(value, first - 1);
            if (group.thread_rank() / 32 == first / 32) value = operation(value, earlier);
        }
    }
    return value;
}

template <class Group, class T, class Operation = plus<T>>
CLINIC_DEVICE T exclusive_scan(const Group& group, T value, Operation operation = {}) {
    const T inclusive = inclusive_scan(group, value, operation);
    if constexpr (std::is_base_of<coalesced_group, Group>::value) {
        value = group.shfl_up(inclusive, 1);
    } else {
        value = tiled_partition<32>(group).shfl_up(inclusive, 1);
        for (unsigned first = 32; first < group.size(); first += 32) {
            const T earlier = group.shfl(inclusive, first - 1);
            if (group.thread_rank() == first) value = earlier;
        }
    }
    return group.thread_rank() == 0 ? T{} : value;
}

}  // namespace cooperative_groups
