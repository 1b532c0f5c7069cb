// Our compiler offers device code the C library's functions, as nvcc does. Plain Clang must be told of each.
#pragma clang system_header

#include <cuda_runtime.h>

#define CLINIC_MATH(name)                     \
    template <class... More>                  \
    __device__ float name##f(float, More...); \
    template <class... More>                  \
    __device__ float name(float, More...);    \
    template <class... More>                  \
    __device__ double name(double, More...)

CLINIC_MATH(ceil);
CLINIC_MATH(cos);
CLINIC_MATH(exp);
CLINIC_MATH(fabs);
CLINIC_MATH(floor);
CLINIC_MATH(fma);
CLINIC_MATH(fmax);
CLINIC_MATH(fmin);
CLINIC_MATH(fmod);
CLINIC_MATH(log);
CLINIC_MATH(pow);
CLINIC_MATH(rint);
CLINIC_MATH(round);
CLINIC_MATH(sin);
CLINIC_MATH(sqrt);
CLINIC_MATH(tanh);
CLINIC_MATH(hypot);

__device__ int abs(int);
extern "C" {
__device__ int printf(const char*, ...);
__device__ void* malloc(size_t);
__device__ void free(void*);
__device__ void* memcpy(void*, const void*, size_t);
__device__ void* memset(void*, int, size_t);
__device__ void __assert_fail(const char*, const char*, unsigned, const char*);
}
