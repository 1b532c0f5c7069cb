// Combines in a tree and out of order, as a GPU does, so the operator must be associative and commutative.
#pragma once

#include_next <thrust/system/cpp/detail/reduce.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

/// Thread t combines the elements t, t + threads, t + 2 * threads and so on.
template <class T, class Iterator, class Operator>
CLINIC_BOTH void reduce_strided(queue queue, Iterator first, index count, T* partial, index threads, Operator combine) {
    for_each_index(queue, threads, [=](index thread) {
        T total = thrust::raw_reference_cast(*(first + thread));
        for (index at = thread + threads; at < count; at += threads) total = combine(total, *(first + at));
        detail::construct(partial + thread, total);
    });
}

template <class Policy, class Iterator, class T, class Operator>
CLINIC_BOTH T reduce(execution_policy<Policy>& policy, Iterator first, Iterator last, T start, Operator function) {
    constexpr index kPerThread = 16;
    const queue queue = queue_of(policy);
    const plain<T, Operator> combine{function};
    if (last - first <= 0) return start;
    index count = parts_of(last - first, kPerThread);
    const scratch<T> partial(count);
    detail::reduce_strided(queue, first, last - first, partial.data, count, combine);
    for (; count > 1; count = parts_of(count, kPerThread))
        detail::reduce_strided(queue, partial.data, count, partial.data, parts_of(count, kPerThread), combine);
    for_each_index(queue, 1, [=, total = partial.data](index) { *total = combine(start, *total); });
    return read_back(queue, partial.data);
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
