// The writable side of the variables that device code sees as constants.
#pragma once

#include "clinic_cuda/dimensions.h"

#define CLINIC_BUILTIN(type, name, symbol) \
    extern constinit thread_local type name __asm__(symbol) __attribute__((tls_model("initial-exec")))

namespace clinic::device {

CLINIC_BUILTIN(uint3, thread_index, "threadIdx");
CLINIC_BUILTIN(uint3, block_index, "blockIdx");
CLINIC_BUILTIN(dim3, block_shape, "blockDim");
CLINIC_BUILTIN(dim3, grid_shape, "gridDim");
CLINIC_BUILTIN(bool, runs_kernel_body, "__clinic_runs_kernel_body");

}  // namespace clinic::device
