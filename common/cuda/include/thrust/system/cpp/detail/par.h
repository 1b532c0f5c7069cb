// thrust::device and thrust::cuda::par.
#pragma once

#include_next <thrust/system/cpp/detail/par.h>

#include <thrust/detail/allocator_aware_execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system::cuda {

namespace detail {

struct par_t : queued_policy<par_t>, thrust::detail::allocator_aware_execution_policy<queued_policy> {
    CLINIC_BOTH constexpr explicit par_t(bool waits = true) { chosen.waits = waits; }
};

}  // namespace detail

_CCCL_GLOBAL_CONSTANT detail::par_t par;
_CCCL_GLOBAL_CONSTANT detail::par_t par_nosync{false};

}  // namespace system::cuda
THRUST_NAMESPACE_END
