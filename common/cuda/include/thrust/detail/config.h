// Every Thrust header includes this one first. It selects Thrust's own CPU system, and then reads the installed file.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

#include "clinic_cuda/hide_nvcc.inc"

#include_next <thrust/detail/config.h>

#include "clinic_cuda/show_nvcc.inc"
