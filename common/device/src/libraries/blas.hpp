// What cuBLAS's routines share: handles, and the installed BLAS.
#pragma once

#include <functional>
#include <string>

#include "cublas_v2.h"

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
    cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;  ///< Only remembered.
};

namespace clinic::device {

cublasStatus_t blas_status(cudaError_t error);

/// Runs `body` as the call `name`, after checking the handle.
cublasStatus_t with_blas(const char* name, cublasHandle_t handle, const std::function<void(cublasContext&)>& body);

/// A Fortran routine such as "sgemm_". Ends the run as unsupported when no BLAS is installed.
void* blas_routine(const std::string& name);

}  // namespace clinic::device
