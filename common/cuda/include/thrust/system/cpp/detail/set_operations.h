// Thrust's sequential operations on sets, each in a kernel.
#pragma once

#include_next <thrust/system/cpp/detail/set_operations.h>

#include <thrust/detail/seq.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

#define CLINIC_SET_OPERATION(name)                                                                                    \
    template <class Policy, class First, class Second, class Output, class Compare>                                   \
    CLINIC_BOTH Output name(execution_policy<Policy>& policy, First first, First first_end, Second second,            \
                            Second second_end, Output output, Compare compare) {                                      \
        return in_one_thread(queue_of(policy), output, [=] {                                                          \
            thrust::detail::seq_t in_order;                                                                           \
            return system::detail::sequential::name(in_order, first, first_end, second, second_end, output, compare); \
        });                                                                                                           \
    }

CLINIC_SET_OPERATION(set_difference)
CLINIC_SET_OPERATION(set_intersection)
CLINIC_SET_OPERATION(set_symmetric_difference)
CLINIC_SET_OPERATION(set_union)
#undef CLINIC_SET_OPERATION

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
