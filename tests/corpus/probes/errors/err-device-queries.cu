// Probes device flags, attributes, occupancy, peers, priorities and cache settings, with good and bad arguments.
#include <cuda_profiler_api.h>
#include "../try.h"

__global__ void plain() {}
__global__ void __launch_bounds__(96) bounded() {}
__global__ void tiled(int* out) {
    __shared__ int tile[5000];
    tile[threadIdx.x] = *out;
    __syncthreads();
    *out = tile[*out];
}
template <class Kernel>
void occupancy(const char* name, Kernel kernel) {
    printf("%s:", name);
    for (size_t shared : {0, 10000, 40000, 60000})
        for (int threads : {1, 33, 96, 200, 1024, 1025}) {
            int blocks = -1;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared);
            printf(" %d", blocks);
        }
    int multiprocessors, grid, block;
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    for (int most : {0, 100, 700}) {
        cudaOccupancyMaxPotentialBlockSize(&grid, &block, kernel, 0, most);
        printf(", best %d x %d", grid / multiprocessors, block);
    }
    cudaFuncAttributes a;
    cudaFuncGetAttributes(&a, kernel);
    printf(", shared %zu threads %d dynamic %d carveout %d\n", a.sharedSizeBytes, a.maxThreadsPerBlock,
           a.maxDynamicSharedSizeBytes, a.preferredShmemCarveout);
}
int main() {
    int value = -1, other = -1;
    unsigned flags = 99;
    TRY(cudaGetDeviceFlags(&flags));
    SHOW(flags);
    TRY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    cudaGetDeviceFlags(&flags);
    SHOW(flags);
    TRY(cudaSetDeviceFlags(3));
    TRY(cudaSetDeviceFlags(0x1000));
    TRY(cudaGetDeviceCount(nullptr));
    TRY(cudaGetDevice(nullptr));
    TRY(cudaGetDeviceProperties(nullptr, 0));
    TRY(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    TRY(cudaDeviceGetAttribute(&value, cudaDeviceAttr(0), 0));
    TRY(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    for (int attribute : {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 14, 15, 18, 19,  21,
                          22, 23, 24, 31, 39, 41, 51, 75, 76, 81, 82, 83, 89, 95, 97, 106, 111}) {
        cudaDeviceGetAttribute(&value, cudaDeviceAttr(attribute), 0);
        printf("%d=%d ", attribute, value);
    }
    TRY(cudaRuntimeGetVersion(&value));
    SHOW(value);
    TRY(cudaDeviceGetStreamPriorityRange(&value, &other));
    SHOW(value);
    SHOW(other);
    cudaStream_t stream;
    cudaStreamCreateWithPriority(&stream, 0, -100);
    cudaStreamGetPriority(stream, &value);
    SHOW(value);
    TRY(cudaDeviceCanAccessPeer(&value, 0, 0));
    SHOW(value);
    TRY(cudaDeviceCanAccessPeer(&value, 0, 99));
    TRY(cudaDeviceEnablePeerAccess(0, 0));
    TRY(cudaDeviceEnablePeerAccess(99, 0));
    TRY(cudaDeviceDisablePeerAccess(0));
    int* d;
    cudaMalloc(&d, 8);
    cudaMemset(d, 0, 8);
    TRY(cudaMemcpyPeer(d, 0, d + 1, 0, 4));
    TRY(cudaMemcpyPeerAsync(d, 99, d + 1, 0, 4, stream));
    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    TRY(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    cudaDeviceGetCacheConfig(&cache);
    SHOW(cache);
    TRY(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    cudaDeviceGetSharedMemConfig(&banks);
    SHOW(banks);
    TRY(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone));
    TRY(cudaFuncSetCacheConfig((const void*)&value, cudaFuncCachePreferL1));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, plain, 0, 0));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(nullptr, plain, 32, 0));
    occupancy("plain", plain);
    occupancy("bounded", bounded);
    occupancy("tiled", tiled);
    cudaMemPool_t pool;
    unsigned long long threshold = 7, wanted = 1ull << 40;
    TRY(cudaInitDevice(0, 0, 0));
    TRY(cudaDeviceGetDefaultMemPool(&pool, 0));
    TRY(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    SHOW(threshold);
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &wanted));
    TRY(cudaMemPoolTrimTo(pool, 0));
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
    SHOW(threshold);
    TRY(cudaProfilerStart());
    TRY(cudaProfilerStop());
    cudaStreamDestroy(stream);
    cudaFree(d);
    return 0;
}
