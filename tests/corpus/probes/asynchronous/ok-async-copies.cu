// Probes each way of copying to shared memory ahead of use, and barriers whose arrival and wait are apart.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>

#include <cstdio>
#include <cuda/barrier>
#include <cuda/pipeline>

namespace cg = cooperative_groups;
constexpr int THREADS = 64, TILES = 5;

__global__ void primitives(const int* in, int* out) {
    __shared__ int4 tile[2][THREADS];
    const int t = threadIdx.x;
    int sum = 0;
    __pipeline_memcpy_async(&tile[0][t], in + 4 * t, 16, t % 4 * 4);
    __pipeline_commit();
    for (int i = 0; i < TILES; ++i) {
        if (i + 1 < TILES) __pipeline_memcpy_async(&tile[(i + 1) % 2][t], in + 4 * (t + i), 16);
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        sum = 3 * sum + tile[i % 2][THREADS - 1 - t].x + tile[i % 2][t].w;
        __syncthreads();
    }
    out[t] = sum;
}

__global__ void own_pipeline(const int* in, int* out) {
    __shared__ int tile[TILES][THREADS];
    auto pipe = cuda::make_pipeline();
    for (int i = 0; i < TILES; ++i) {
        pipe.producer_acquire();
        cuda::memcpy_async(&tile[i][threadIdx.x], in + i * THREADS + threadIdx.x, sizeof(int), pipe);
        pipe.producer_commit();
    }
    int sum = 0;
    for (int i = 0; i < TILES; ++i) {
        pipe.consumer_wait();
        sum = 3 * sum + tile[i][threadIdx.x];
        pipe.consumer_release();
    }
    out[threadIdx.x] = sum;
}

__global__ void block_pipeline(const int* in, int* out) {
    __shared__ alignas(16) int tile[2][THREADS];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    const auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    int sum = 0;
    for (int used = 0, fetched = 0; used < TILES; ++used) {
        for (; fetched < TILES && fetched < used + 2; ++fetched) {
            pipe.producer_acquire();
            cuda::memcpy_async(block, tile[fetched % 2], in + fetched * THREADS,
                               cuda::aligned_size_t<16>(sizeof tile[0]), pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        sum = 3 * sum + tile[used % 2][THREADS - 1 - threadIdx.x];
        pipe.consumer_release();
    }
    out[threadIdx.x] = sum;
}

__global__ void with_barrier(const int* in, int* out) {
    __shared__ int tile[THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> ready;
    const auto block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&ready, THREADS);
    block.sync();
    int sum = 0;
    for (int i = 0; i < TILES; ++i) {
        cuda::memcpy_async(block, tile, in + i * THREADS, sizeof tile, ready);
        ready.arrive_and_wait();
        const int next = tile[(threadIdx.x + 1) % THREADS];
        auto token = ready.arrive();
        sum = 3 * sum + next;
        ready.wait(std::move(token));
    }
    out[threadIdx.x] = sum;
}

__global__ void with_group(const int* in, int* out) {
    __shared__ int tile[2][THREADS];
    const auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile[0], in, sizeof tile[0]);
    cg::memcpy_async(block, tile[1], in + THREADS, sizeof tile[1]);
    cg::wait_prior<1>(block);
    const int first = tile[0][THREADS - 1 - threadIdx.x];
    cg::wait(block);
    out[threadIdx.x] = 3 * first + tile[1][threadIdx.x / 2];
}

__global__ void plain_barrier(const int* in, int* out) {
    __shared__ int tile[THREADS];
    __shared__ __mbarrier_t ready;
    if (threadIdx.x == 0) __mbarrier_init(&ready, THREADS);
    __syncthreads();
    __pipeline_memcpy_async(&tile[threadIdx.x], in + threadIdx.x, sizeof(int));
    __pipeline_arrive_on(&ready);
    const __mbarrier_token_t token = __mbarrier_arrive(&ready);
    while (!__mbarrier_test_wait(&ready, token)) {
    }
    out[threadIdx.x] = tile[THREADS - 1 - threadIdx.x];
}

int main() {
    int *in, *out;
    cudaMallocManaged(&in, TILES * THREADS * sizeof(int));
    cudaMallocManaged(&out, THREADS * sizeof(int));
    for (int i = 0; i < TILES * THREADS; ++i) in[i] = i * i % 101;
    for (auto kernel : {primitives, own_pipeline, block_pipeline, with_barrier, with_group, plain_barrier}) {
        kernel<<<1, THREADS>>>(in, out);
        const cudaError_t result = cudaDeviceSynchronize();
        unsigned hash = 0;
        for (int i = 0; i < THREADS; ++i) hash = hash * 31 + out[i];
        printf("%s %08x %d\n", cudaGetErrorName(result), hash, out[5]);
    }
    cudaFree(in);
    cudaFree(out);
}
