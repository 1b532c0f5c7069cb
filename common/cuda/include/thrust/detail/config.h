// Every Thrust header includes this one first. It gives Thrust a device system of our own, and reads the installed
// file.
//
// Thrust builds its algorithms from a few primitives, and asks for each by a header under one root. That root is here
// the sequential system's, so only the headers of those primitives need a file of ours, which adds to the installed
// one.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

#include "clinic_cuda/libraries/hide_nvcc.inc"

#include_next <thrust/detail/config.h>

#include "clinic_cuda/libraries/show_nvcc.inc"

#undef __THRUST_DEVICE_SYSTEM_NAMESPACE
#define __THRUST_DEVICE_SYSTEM_NAMESPACE cuda
#undef __THRUST_DEVICE_SYSTEM_ROOT
// clang-format off
#define __THRUST_DEVICE_SYSTEM_ROOT thrust/system/cpp
// clang-format on
