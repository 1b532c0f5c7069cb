// The variables that tell a thread who it is. They are not macros, so a host variable may have the same name.
#pragma once

#include "clinic_cuda/dimensions.h"

extern "C" {
CLINIC_PER_THREAD uint3 threadIdx;
CLINIC_PER_THREAD uint3 blockIdx;
CLINIC_PER_THREAD __clinic::Shape blockDim;
CLINIC_PER_THREAD __clinic::Shape gridDim;
extern const int warpSize;
}
