// The primitive behind every algorithm that treats each element by itself.
#pragma once

#include_next <thrust/system/cpp/detail/for_each.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class Policy, class Iterator, class Size, class Function>
CLINIC_BOTH Iterator for_each_n(execution_policy<Policy>& policy, Iterator first, Size count, Function function) {
    for_each_index(queue_of(policy), count, [=](index at) { plain<void, Function>{function}(*(first + at)); });
    return count > 0 ? first + count : first;
}

template <class Policy, class Iterator, class Function>
CLINIC_BOTH Iterator for_each(execution_policy<Policy>& policy, Iterator first, Iterator last, Function function) {
    return detail::for_each_n(policy, first, last - first, function);
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
