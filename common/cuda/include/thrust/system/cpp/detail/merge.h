// Thrust's sequential merge, in a kernel.
#pragma once

#include_next <thrust/system/cpp/detail/merge.h>

#include <thrust/detail/seq.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class Policy, class First, class Second, class Output, class Compare>
CLINIC_BOTH Output merge(execution_policy<Policy>& policy, First first, First first_end, Second second,
                         Second second_end, Output output, Compare compare) {
    return in_one_thread(queue_of(policy), output, [=] {
        thrust::detail::seq_t in_order;
        return system::detail::sequential::merge(in_order, first, first_end, second, second_end, output, compare);
    });
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
