// What Clang makes of `kernel<<<grid, block>>>(arguments)`, on the host and in a kernel.
#pragma once

#include "clinic_cuda/api/runtime_types.h"
#include "clinic_cuda/base/entry_points.h"

extern "C" {
CLINIC_BOTH unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                 cudaStream_t stream = nullptr);
CLINIC_DEVICE void* cudaGetParameterBuffer(size_t alignment, size_t size);

CLINIC_DEVICE_INLINE cudaError_t cudaLaunchDevice(void* kernel, void* arguments, dim3 grid, dim3 block,
                                                  unsigned shared_bytes, cudaStream_t stream) {
    return static_cast<cudaError_t>(__clinic_device_launch(kernel, arguments, grid.x, grid.y, grid.z, block.x, block.y,
                                                           block.z, shared_bytes, stream));
}
}
