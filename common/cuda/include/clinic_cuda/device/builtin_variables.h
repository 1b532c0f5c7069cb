// The variables that tell a thread who it is. They are not macros, so a host variable may have the same name.
#pragma once

#include "clinic_cuda/base/dimensions.h"

extern "C" {
extern const CLINIC_DEVICE uint3 threadIdx;
extern const CLINIC_DEVICE uint3 blockIdx;
extern const CLINIC_DEVICE dim3 blockDim;
extern const CLINIC_DEVICE dim3 gridDim;
extern const CLINIC_DEVICE int warpSize;
}
