// CUDA's keywords. In a file that is not CUDA, and in the runtime itself, they mean nothing.
#pragma once

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __forceinline__ inline
#define __noinline__ __noinline__
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(count)
// The error for this names it, and so lets us say that it is unsupported.
#define __cluster_dims__(...) __attribute__((aligned(__cluster_dims__)))
#define __builtin_align__(bytes) __align__(bytes)
#define CLINIC_BOTH __host__ __device__
#define CLINIC_DEVICE __device__
#else
#define CLINIC_BOTH
#define CLINIC_DEVICE
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define CLINIC_INLINE CLINIC_BOTH inline
#define CLINIC_DEVICE_INLINE CLINIC_DEVICE inline
