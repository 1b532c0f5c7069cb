// thrust::cuda::par. Every algorithm first waits for the device here, so its stream makes no difference.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/system/cpp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct par_t : system::cpp::execution_policy<par_t> {
    par_t on(cudaStream_t /*stream*/) const { return *this; }
};

constexpr par_t par{};
constexpr par_t par_nosync{};

}  // namespace cuda
THRUST_NAMESPACE_END
