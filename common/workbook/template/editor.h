// For editors only. It lets clangd read a .cu file with our headers in place of the toolkit's. Every function counts as
// the host's here: which side may call it is for `clinic check` to say.
#pragma once

// Clang's own wrappers of these headers need the real attributes.
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#include <cstdlib>
// These two need malloc to be declared.
#include <algorithm>
#include <new>
#undef __device__
#undef __host__

#undef __CUDA__
#define __CUDACC__ 1
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)

#include <cuda_runtime.h>

// What an older Clang calls for <<<...>>>.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
