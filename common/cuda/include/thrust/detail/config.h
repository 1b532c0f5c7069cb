// Every Thrust header includes this one first. It selects Thrust's own CPU system, and then reads the installed file.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

// Thrust must take the compiler for an ordinary one, or it asks for nvcc's built-in functions.
#pragma push_macro("__CUDACC__")
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDACC__
#undef __NVCC__
#undef __CUDA_ARCH__
#include_next <thrust/detail/config.h>
#if __has_include(<nv/target>)
#include <nv/target>
#endif
#pragma pop_macro("__CUDACC__")
#pragma pop_macro("__NVCC__")
#pragma pop_macro("__CUDA_ARCH__")

// Every lambda is an ordinary one here.
#define __nv_is_extended_device_lambda_closure_type(T) false
#define __nv_is_extended_host_device_lambda_closure_type(T) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(T) false
