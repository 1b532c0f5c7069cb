// cuBLAS's products of 16-bit and 8-bit numbers. Part of <cublas_v2.h>.
#pragma once

#include "library_types.h"

typedef enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
} cublasComputeType_t;

typedef enum cublasGemmAlgo_t {
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_ALGO0,
    CUBLAS_GEMM_ALGO23 = 23,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP,
    CUBLAS_GEMM_ALGO15_TENSOR_OP = 115,
} cublasGemmAlgo_t;

typedef struct __half __half;

#define CLINIC_SHAPE cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k

CLINIC_C cublasStatus_t cublasHgemm(CLINIC_SHAPE, const __half* alpha, const __half* a, int lda, const __half* b,
                                    int ldb, const __half* beta, __half* c, int ldc);
CLINIC_C cublasStatus_t cublasHgemmBatched(CLINIC_SHAPE, const __half* alpha, const __half* const* a, int lda,
                                           const __half* const* b, int ldb, const __half* beta, __half* const* c,
                                           int ldc, int count);
CLINIC_C cublasStatus_t cublasHgemmStridedBatched(CLINIC_SHAPE, const __half* alpha, const __half* a, int lda,
                                                  long long step_a, const __half* b, int ldb, long long step_b,
                                                  const __half* beta, __half* c, int ldc, long long step_c, int count);
CLINIC_C cublasStatus_t cublasSgemmEx(CLINIC_SHAPE, const float* alpha, const void* a, cudaDataType type_a, int lda,
                                      const void* b, cudaDataType type_b, int ldb, const float* beta, void* c,
                                      cudaDataType type_c, int ldc);
CLINIC_C cublasStatus_t cublasGemmEx(CLINIC_SHAPE, const void* alpha, const void* a, cudaDataType type_a, int lda,
                                     const void* b, cudaDataType type_b, int ldb, const void* beta, void* c,
                                     cudaDataType type_c, int ldc, cublasComputeType_t compute,
                                     cublasGemmAlgo_t algorithm);
CLINIC_C cublasStatus_t cublasGemmBatchedEx(CLINIC_SHAPE, const void* alpha, const void* const* a, cudaDataType type_a,
                                            int lda, const void* const* b, cudaDataType type_b, int ldb,
                                            const void* beta, void* const* c, cudaDataType type_c, int ldc, int count,
                                            cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
CLINIC_C cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_SHAPE, const void* alpha, const void* a, cudaDataType type_a,
                                                   int lda, long long step_a, const void* b, cudaDataType type_b,
                                                   int ldb, long long step_b, const void* beta, void* c,
                                                   cudaDataType type_c, int ldc, long long step_c, int count,
                                                   cublasComputeType_t compute, cublasGemmAlgo_t algorithm);

#ifdef __cplusplus
// Before CUDA 11 a type of number stood for the way of computing, and C++ still takes one.
namespace __clinic {
inline cublasComputeType_t computing_in(cudaDataType type) {
    if (type == CUDA_R_64F || type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
    return type == CUDA_R_16F ? CUBLAS_COMPUTE_16F : type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F;
}
}  // namespace __clinic

inline cublasStatus_t cublasGemmEx(CLINIC_SHAPE, const void* alpha, const void* a, cudaDataType type_a, int lda,
                                   const void* b, cudaDataType type_b, int ldb, const void* beta, void* c,
                                   cudaDataType type_c, int ldc, cudaDataType compute, cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c, ldc,
                        __clinic::computing_in(compute), algorithm);
}

inline cublasStatus_t cublasGemmBatchedEx(CLINIC_SHAPE, const void* alpha, const void* const* a, cudaDataType type_a,
                                          int lda, const void* const* b, cudaDataType type_b, int ldb, const void* beta,
                                          void* const* c, cudaDataType type_c, int ldc, int count, cudaDataType compute,
                                          cublasGemmAlgo_t algorithm) {
    return cublasGemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c, ldc,
                               count, __clinic::computing_in(compute), algorithm);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_SHAPE, const void* alpha, const void* a, cudaDataType type_a,
                                                 int lda, long long step_a, const void* b, cudaDataType type_b, int ldb,
                                                 long long step_b, const void* beta, void* c, cudaDataType type_c,
                                                 int ldc, long long step_c, int count, cudaDataType compute,
                                                 cublasGemmAlgo_t algorithm) {
    return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, step_a, b, type_b, ldb,
                                      step_b, beta, c, type_c, ldc, step_c, count, __clinic::computing_in(compute),
                                      algorithm);
}
#endif
