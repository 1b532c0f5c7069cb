// There is no profiler to start or stop, so these only succeed.
#pragma once

#include "cuda_runtime_api.h"

CLINIC_C cudaError_t cudaProfilerStart(void);
CLINIC_C cudaError_t cudaProfilerStop(void);
