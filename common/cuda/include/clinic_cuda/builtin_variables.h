// The variables that tell a thread who it is. They are not macros, so a host variable may have the same name.
#pragma once

#include "clinic_cuda/dimensions.h"

namespace __clinic {

/// A dim3 with no constructor: g++ reports every read of a const object that has one.
struct Shape {
    unsigned int x, y, z;

    CLINIC_INLINE operator dim3() const { return dim3(x, y, z); }
    CLINIC_INLINE operator uint3() const { return uint3{x, y, z}; }
};

}  // namespace __clinic

extern "C" {
CLINIC_PER_THREAD uint3 threadIdx;
CLINIC_PER_THREAD uint3 blockIdx;
CLINIC_PER_THREAD __clinic::Shape blockDim;
CLINIC_PER_THREAD __clinic::Shape gridDim;
extern const int warpSize;
}
