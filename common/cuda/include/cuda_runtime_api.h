// The runtime API's C functions and their types.
#pragma once

#define __CUDA_RUNTIME_API_H__

#include "clinic_cuda/api/device_api.h"
#include "clinic_cuda/api/graph_api.h"
#include "clinic_cuda/api/lacking_calls.h"
#include "clinic_cuda/api/launch_attributes.h"
#include "clinic_cuda/api/runtime_api.h"
#include "clinic_cuda/api/texture_api.h"
#include "vector_types.h"

// A file that an ordinary compiler builds may share a header with a .cu file.
#if !defined(__CUDACC__) && !defined(__host__)
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __forceinline__ inline __attribute__((always_inline))
#endif
