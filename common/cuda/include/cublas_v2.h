// The common calls of cuBLAS. They run on the BLAS that is installed.
#pragma once

#include "clinic_cuda/libraries/blas_names.h"
#include "cuComplex.h"
#include "cuda_runtime.h"

#ifdef __cplusplus
#include "cuda_bf16.h"
#endif

#define CUBLAS_API_H_
#define CUBLAS_V2_H_
#define CUBLAS_VERSION 130000

typedef enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR,
} cublasStatus_t;

typedef enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum cublasFillMode_t { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER } cublasFillMode_t;
typedef enum cublasDiagType_t { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum cublasSideMode_t { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum cublasMath_t {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
} cublasMath_t;
typedef enum cublasAtomicsMode_t { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

typedef struct cublasContext* cublasHandle_t;

CLINIC_C cublasStatus_t cublasCreate(cublasHandle_t* handle);
CLINIC_C cublasStatus_t cublasDestroy(cublasHandle_t handle);
CLINIC_C cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
CLINIC_C cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
CLINIC_C cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
CLINIC_C cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
CLINIC_C cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
CLINIC_C cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
CLINIC_C cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
CLINIC_C cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);
CLINIC_C cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
CLINIC_C const char* cublasGetStatusName(cublasStatus_t status);
CLINIC_C const char* cublasGetStatusString(cublasStatus_t status);

#define CLINIC_COPIES(direction)                                                                                    \
    CLINIC_C cublasStatus_t cublas##direction##Vector(int n, int size, const void* x, int incx, void* y, int incy); \
    CLINIC_C cublasStatus_t cublas##direction##VectorAsync(int n, int size, const void* x, int incx, void* y,       \
                                                           int incy, cudaStream_t stream);                          \
    CLINIC_C cublasStatus_t cublas##direction##Matrix(int m, int n, int size, const void* a, int lda, void* b,      \
                                                      int ldb);                                                     \
    CLINIC_C cublasStatus_t cublas##direction##MatrixAsync(int m, int n, int size, const void* a, int lda, void* b, \
                                                           int ldb, cudaStream_t stream);
CLINIC_COPIES(Set)
CLINIC_COPIES(Get)
#undef CLINIC_COPIES

#define CLINIC_ROUTINE(name, T, routine, arguments, ...) \
    CLINIC_C cublasStatus_t cublas##name(cublasHandle_t handle, __VA_ARGS__);
#include "clinic_cuda/libraries/blas.def"
#include "clinic_cuda/libraries/blas_lacking.h"
#include "clinic_cuda/libraries/blas_mixed.h"
