// What every .cu file sees without asking. A file of plain C or C++ gets only the host's part.
#pragma once

#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
#include "clinic_cuda/api/channel_formats.h"
#include "clinic_cuda/api/occupancy.h"
#include "clinic_cuda/api/removed.h"
#include "clinic_cuda/api/runtime_overloads.h"
#endif

#ifdef __CUDACC__
// nvcc includes these, and many programs rely on it.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

#include "clinic_cuda/api/launches.h"
#include "clinic_cuda/device/atomics.h"
#include "clinic_cuda/device/builtin_variables.h"
#include "clinic_cuda/device/cached_access.h"
#include "clinic_cuda/device/float_intrinsics.h"
#include "clinic_cuda/device/integer_intrinsics.h"
#include "clinic_cuda/device/math.h"
#include "clinic_cuda/device/min_max.h"
#include "clinic_cuda/device/synchronization.h"
#include "clinic_cuda/device/texture_functions.h"
#include "clinic_cuda/device/texture_references.h"
#include "clinic_cuda/device/warp.h"
#endif
