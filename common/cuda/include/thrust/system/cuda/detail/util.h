// Hides the installed header, which belongs to Thrust's own CUDA system. CUB needs only this of it.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

#include <cub/util_device.cuh>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

inline void throw_on_error(cudaError_t status, const char* message = "") {
    if (status != cudaSuccess) throw thrust::system_error(status, thrust::cuda_category(), message);
}

}  // namespace cuda_cub
THRUST_NAMESPACE_END
