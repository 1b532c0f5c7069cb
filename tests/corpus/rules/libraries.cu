#include <cublasLt.h>

#include <cub/block/block_reduce.cuh>

#include "cases.h"

__global__ void sum_twice(int* out, bool has_barrier) {
    using Reduce = cub::BlockReduce<int, 64>;
    __shared__ Reduce::TempStorage storage;
    const int first = Reduce(storage).Sum(int(threadIdx.x));
    if (has_barrier) __syncthreads();
    const int second = Reduce(storage).Sum(1);  // race
    if (threadIdx.x == 0) *out = first + second;
}
CASE(storage_of_cub_used_again_at_once) { sum_twice<<<1, 64>>>(zeros(), false); }
CASE(storage_of_cub_used_again_after_a_barrier) { sum_twice<<<1, 64>>>(zeros(), true); }

CASE(halves_called_floats) {
    cublasHandle_t blas;
    cublasCreate(&blas);
    const half* a = zeros<half>(64);
    const float one = 1;
    const auto plain = CUBLAS_OP_N;
    const auto type = CUDA_R_32F;
    cublasGemmEx(  // api-error
        blas, plain, plain, 8, 8, 8, &one, a, type, 8, a, type, 8, &one, zeros<float>(), type, 8, CUBLAS_COMPUTE_32F,
        CUBLAS_GEMM_DEFAULT);
}

CASE(product_read_before_its_stream_is_done) {
    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t plan;
    cublasLtMatrixLayout_t square;
    cublasLtCreate(&lt);
    cublasLtMatmulDescCreate(&plan, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 8, 8, 8);
    const float *a = zeros<float>(), one = 1;
    float* d;
    cudaMallocManaged(&d, 64 * sizeof(float));
    cublasLtMatmul(lt, plan, &one, a, square, a, square, &one, a, square, d, square, nullptr, nullptr, 0, nullptr);
    d[0] = 1;  // missing-sync
}
