// Programs often include the driver API's header and use nothing from it. The driver API itself is not supported.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

// Programs also compare the runtime's errors with this.
typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
