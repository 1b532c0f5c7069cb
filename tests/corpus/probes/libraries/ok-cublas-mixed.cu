// Probes cuBLAS's products of 16-bit and 8-bit numbers, and their batched forms.
#include <cublas_v2.h>

#include "matrices.h"

constexpr int M = 8, N = 4, K = 12;
constexpr cublasOperation_t kPlain = CUBLAS_OP_N, kTurned = CUBLAS_OP_T;
cublasHandle_t blas;

template <class In, class Out, class Scale>
void products(const char* name, cudaDataType_t in, cudaDataType_t out, cublasComputeType_t compute) {
    const Scale alpha = Scale(2.0f), beta = Scale(-1.0f);
    In *a = matrix<In>(2 * M * K, 3), *b = matrix<In>(2 * K * N, 7);
    Out* c = matrix<Out>(2 * M * N, 2);
    show(name,
         cublasGemmEx(blas, kTurned, kPlain, M, N, K, &alpha, a, in, K, b, in, K, &beta, c, out, M, compute,
                      CUBLAS_GEMM_DEFAULT),
         c, M * N);
    show("  strided",
         cublasGemmStridedBatchedEx(blas, kTurned, kPlain, M, N, K, &alpha, a, in, K, M * K, b, in, K, 0, &beta, c, out,
                                    M, M * N, 2, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP),
         c, 2 * M * N);
    if (sizeof(In) == 1) return;
    void** lists;
    cudaMallocManaged(&lists, 6 * sizeof(void*));
    for (int i = 0; i < 2; ++i) lists[i] = a + i * M * K, lists[2 + i] = b + i * K * N, lists[4 + i] = c + i * M * N;
    show("  batched",
         cublasGemmBatchedEx(blas, kPlain, kTurned, M, N, K, &alpha, lists, in, M, lists + 2, in, N, &beta, lists + 4,
                             out, M, 2, compute, CUBLAS_GEMM_DEFAULT),
         c, 2 * M * N);
}

int main() {
    cublasCreate(&blas);
    products<half, half, half>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    products<half, half, float>("half in float", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
    products<half, float, float>("half to float", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    products<nv_bfloat16, nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    products<float, float, float>("tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
    products<double, double, double>("double", CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F);
    products<signed char, int, int>("int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);

    const half one = 1.0f, zero = 0.0f;
    const float unit = 1, none = 0;
    half *a = matrix<half>(2 * M * K, 3), *b = matrix<half>(2 * K * N, 7), *c = matrix<half>(2 * M * N, 2);
    show("Hgemm", cublasHgemm(blas, kPlain, kPlain, M, N, K, &one, a, M, b, K, &zero, c, M), c, M * N);
    show(
        "HgemmStridedBatched",
        cublasHgemmStridedBatched(blas, kPlain, kTurned, M, N, K, &one, a, M, M * K, b, N, K * N, &one, c, M, M * N, 2),
        c, 2 * M * N);
    half** lists;
    cudaMallocManaged(&lists, 3 * sizeof(half*));
    lists[0] = a, lists[1] = b, lists[2] = c;
    show("HgemmBatched",
         cublasHgemmBatched(blas, kTurned, kTurned, M, N, K, &one, lists, K, lists + 1, N, &zero, lists + 2, M, 1), c,
         M * N);
    show("SgemmEx",
         cublasSgemmEx(blas, kPlain, kPlain, M, N, K, &unit, a, CUDA_R_16F, M, b, CUDA_R_16F, K, &none, c, CUDA_R_16F,
                       M),
         c, M * N);
    show("a data type as the compute type",
         cublasGemmEx(blas, kPlain, kTurned, M, N, K, &unit, a, CUDA_R_16F, M, b, CUDA_R_16F, N, &none, c, CUDA_R_16F,
                      M, CUDA_R_32F, CUBLAS_GEMM_DEFAULT),
         c, M * N);
    cublasDestroy(blas);
}
