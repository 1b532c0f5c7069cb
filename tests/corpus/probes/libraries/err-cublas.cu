// Probes the statuses of products that cuBLAS and cuBLASLt refuse.
#include <cublasLt.h>
#include <cublas_v2.h>

#include "matrices.h"

#define STATUS(...) printf("%s -> %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))

int main() {
    float *a = matrix<float>(256, 1), *c = matrix<float>(256, 2);
    const float one = 1;
    cublasHandle_t blas;
    cublasCreate(&blas);
    const auto product = [&](cudaDataType_t of_a, cudaDataType_t of_b, cudaDataType_t of_c,
                             cublasComputeType_t compute) {
        return cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, of_a, 8, a, of_b, 8, &one, c, of_c, 8,
                            compute, CUBLAS_GEMM_DEFAULT);
    };
    STATUS(product(CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F));
    STATUS(product(CUDA_R_32F, CUDA_R_32F, CUDA_R_16F, CUBLAS_COMPUTE_32F));
    STATUS(product(CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_16F));
    STATUS(product(CUDA_R_16BF, CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_16F));
    STATUS(product(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F_FAST_TF32));
    STATUS(product(CUDA_R_16BF, CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F_FAST_16BF));
    STATUS(product(CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_16F));
    STATUS(product(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_64F));

    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t plan, half_scale;
    cublasLtMatrixLayout_t square, wide, cramped, halves;
    cublasLtCreate(&lt);
    cublasLtMatmulDescCreate(&plan, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    STATUS(cublasLtMatmulDescCreate(&half_scale, CUBLAS_COMPUTE_32F, CUDA_R_16F));
    cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 8, 8, 8);
    cublasLtMatrixLayoutCreate(&wide, CUDA_R_32F, 8, 16, 8);
    cublasLtMatrixLayoutCreate(&halves, CUDA_R_16F, 8, 8, 8);
    STATUS(cublasLtMatrixLayoutCreate(&cramped, CUDA_R_32F, 8, 8, 4));
    const auto multiply = [&](cublasLtMatmulDesc_t how, cublasLtMatrixLayout_t of_a) {
        return cublasLtMatmul(lt, how, &one, a, of_a, a, square, &one, c, square, c, square, nullptr, nullptr, 0, 0);
    };
    STATUS(multiply(plan, square));
    STATUS(multiply(plan, wide));
    STATUS(multiply(plan, cramped));
    STATUS(multiply(plan, halves));
    STATUS(multiply(half_scale, square));
    cublasLtMatmulDesc_t idle_bias;
    cublasLtMatmulDescCreate(&idle_bias, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatmulDescSetAttribute(idle_bias, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &a, sizeof a);
    STATUS(multiply(idle_bias, square));
    const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_BIAS;
    STATUS(cublasLtMatmulDescSetAttribute(plan, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, 8));
    STATUS(cublasLtMatmulDescSetAttribute(plan, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
    STATUS(multiply(plan, square));
}
