// Lets the types and the API be read by C as well as by C++.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
#include "clinic_cuda/base/dimensions.h"
#define CLINIC_C extern "C"
#define CLINIC_DEFAULT(value) = value
#else
typedef struct uint3 {
    unsigned int x, y, z;
} uint3;
typedef struct dim3 {
    unsigned int x, y, z;
} dim3;
#include "clinic_cuda/base/spaces.h"
#define CLINIC_C
#define CLINIC_DEFAULT(value)
#endif

// A template loses to a program's own function of the same name and parameters, where a plain function would clash.
#define CLINIC_REPLACEABLE template <int = 0>

// These send a declared function of numbers to the runtime library, and say who may call it.
#define CLINIC_DEVICE_SYMBOL(name) __asm__("__clinic_math_device_" #name) CLINIC_DEVICE
#define CLINIC_BOTH_SYMBOL(name) __asm__("__clinic_math_" #name) CLINIC_BOTH

#define CUDARTAPI
#define CUDART_CB
#define CUDART_VERSION 13000
