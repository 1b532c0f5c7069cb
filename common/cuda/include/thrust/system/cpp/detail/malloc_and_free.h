// thrust::device_malloc, and the room that Thrust's own algorithms borrow.
#pragma once

#include_next <thrust/system/cpp/detail/malloc_and_free.h>

#include <thrust/detail/raw_pointer_cast.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class Policy>
CLINIC_BOTH void* malloc(execution_policy<Policy>& /*policy*/, ::std::size_t bytes) {
    return allocate_bytes(bytes);
}

template <class Policy, class Pointer>
CLINIC_BOTH void free(execution_policy<Policy>& /*policy*/, Pointer memory) {
    free_bytes(thrust::raw_pointer_cast(memory));
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
