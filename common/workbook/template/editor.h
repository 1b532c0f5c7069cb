// For editors only. It lets clangd read a .cu file as CUDA, with our headers in place of the toolkit's.
#pragma once

#ifdef __clang__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
// An editor need not know which side a library function belongs to. `clinic check` does.
#pragma clang force_cuda_host_device begin
#endif

#include <cuda_runtime.h>

#ifdef __clang__
#pragma clang force_cuda_host_device end
// What clang calls for <<<...>>>, by its old and its new name.
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                           cudaStream_t stream = nullptr);
#endif
