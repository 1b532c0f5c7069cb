// A product on tensor cores, whose next tiles are copied while the present ones are multiplied.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cmath>
#include <cstdio>

using namespace nvcuda;
constexpr int M = 64, N = 64, K = 96, TILE = 32, PITCH = TILE + 8;

__device__ void fetch(half (*tile)[PITCH], const half* from, int stride) {
    const int row = threadIdx.x / 4, column = threadIdx.x % 4 * 8;
    __pipeline_memcpy_async(&tile[row][column], from + row * stride + column, 16);
}

__global__ void product(const half* a, const half* b, float* c) {
    __shared__ __align__(32) half a_tiles[2][TILE][PITCH], b_tiles[2][TILE][PITCH];
    const int row = threadIdx.x / 64 * 16, column = threadIdx.x / 32 % 2 * 16;
    a += blockIdx.y * TILE * K;
    b += blockIdx.x * TILE;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0.0f);
    fetch(a_tiles[0], a, K);
    fetch(b_tiles[0], b, N);
    __pipeline_commit();
    for (int k = 0, now = 0; k < K; k += TILE, now ^= 1) {
        if (k + TILE < K) {
            fetch(a_tiles[now ^ 1], a + k + TILE, K);
            fetch(b_tiles[now ^ 1], b + (k + TILE) * N, N);
        }
        __pipeline_commit();
        __pipeline_wait_prior(1);  // Needed by: load_matrix_sync
        __syncthreads();           // Needed by: load_matrix_sync
        for (int step = 0; step < TILE; step += 16) {
            wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
            wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
            wmma::load_matrix_sync(left, &a_tiles[now][row][step], PITCH);
            wmma::load_matrix_sync(right, &b_tiles[now][step][column], PITCH);
            wmma::mma_sync(sum, left, right, sum);
        }
        __syncthreads();  // Needed by: __pipeline_memcpy_async
    }
    wmma::store_matrix_sync(c + (blockIdx.y * TILE + row) * N + blockIdx.x * TILE + column, sum, N,
                            wmma::mem_row_major);
}

int main() {
    half *a, *b;
    float* c;
    cudaMallocManaged(&a, M * K * sizeof(half));
    cudaMallocManaged(&b, K * N * sizeof(half));
    cudaMallocManaged(&c, M * N * sizeof(float));
    for (int i = 0; i < M * K; ++i) a[i] = __float2half(i * 7 % 103 / 51.0f - 1);
    for (int i = 0; i < K * N; ++i) b[i] = __float2half(i * 11 % 89 / 44.0f - 1);
    product<<<dim3(N / TILE, M / TILE), 128>>>(a, b, c);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int i = 0; i < M * N; i += 311) printf("%.4f\n", c[i]);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}
