// Loops, partial warps and every element size, in global and in shared memory: one kernel each.
#include <cstdio>

constexpr int kBlocks = 2, kThreads = 128, kTile = 1024, kBytes = 1 << 16;
struct Particle {
    float x, y, z;
};

__device__ int cell() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void gridStride(const float* in, float* out, int n) {
    for (int i = cell(); i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}
__global__ void chunkPerThread(const float* in, float* out, int n) {
    for (int i = 0; i < n; ++i) out[cell() * n + i] = in[cell() * n + i];
}
__global__ void unevenLoop(const float* in, float* out, int n) {
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i <= threadIdx.x % n; ++i) sum += in[i * kThreads + threadIdx.x];
    out[cell()] = sum;
}
__global__ void takingTurns(const float* in, float* out, int n) {
    for (int i = 0; i < n; ++i) {
        if (threadIdx.x % n == i) out[cell()] = in[cell()];
        __syncthreads();
    }
}
__global__ void takingTurnsUnsynced(const float* in, float* out, int n) {
    for (int i = 0; i < n; ++i) {
        if (threadIdx.x % n == i) out[cell()] = in[cell()];
    }
}
__global__ void sequentialTree(const float* in, float* out) {
    __shared__ float sums[kThreads];
    sums[threadIdx.x] = in[cell()];
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
        __syncthreads();
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}
__global__ void interleavedTree(const float* in, float* out) {
    __shared__ float sums[kThreads];
    sums[threadIdx.x] = in[cell()];
    __syncthreads();
    for (int step = 1; step < blockDim.x; step *= 2) {
        const int i = 2 * step * threadIdx.x;
        if (i < blockDim.x) sums[i] += sums[i + step];
        __syncthreads();
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void partialWarp(const float* in, float* out) { out[cell()] = in[cell()]; }
__global__ void guardedTail(const float* in, float* out, int n) {
    if (cell() < n) out[cell()] = in[cell()];
}
__global__ void narrowRows(const float* in, float* out) {
    const int i = threadIdx.y * 64 + threadIdx.x;
    out[i] = in[i];
}
__global__ void structCopy(const Particle* in, Particle* out) { out[cell()] = in[cell()]; }

template <class T>
__device__ void copyGlobal(const void* in, void* out, int stride) {
    static_cast<T*>(out)[cell() * stride] = static_cast<const T*>(in)[cell() * stride];
}

// A stride of 0 stores side by side, and then every thread loads the first element.
template <class T>
__device__ void copyShared(const void* in, void* out, int stride) {
    __shared__ T tile[kTile];
    tile[threadIdx.x * (stride == 0 ? 1 : stride)] = static_cast<const T*>(in)[cell()];
    __syncthreads();
    static_cast<T*>(out)[cell()] = tile[(blockDim.x - 1 - threadIdx.x) * stride];
}

#define KERNELS(bytes, T)                                                                          \
    __global__ void global##bytes(const void* in, void* out) { copyGlobal<T>(in, out, 1); }        \
    __global__ void globalStrided##bytes(const void* in, void* out) { copyGlobal<T>(in, out, 3); } \
    __global__ void shared##bytes(const void* in, void* out) { copyShared<T>(in, out, 1); }        \
    __global__ void sharedStrided##bytes(const void* in, void* out) { copyShared<T>(in, out, 8); } \
    __global__ void sharedOdd##bytes(const void* in, void* out) { copyShared<T>(in, out, 3); }     \
    __global__ void sharedBroadcast##bytes(const void* in, void* out) { copyShared<T>(in, out, 0); }
KERNELS(1, char)
KERNELS(2, short)
KERNELS(4, float)
KERNELS(8, double)
KERNELS(16, float4)

#define LAUNCH(bytes)                                     \
    global##bytes<<<kBlocks, kThreads>>>(in, out);        \
    globalStrided##bytes<<<kBlocks, kThreads>>>(in, out); \
    shared##bytes<<<kBlocks, kThreads>>>(in, out);        \
    sharedStrided##bytes<<<kBlocks, kThreads>>>(in, out); \
    sharedOdd##bytes<<<kBlocks, kThreads>>>(in, out);     \
    sharedBroadcast##bytes<<<kBlocks, kThreads>>>(in, out)

int main() {
    float *in, *out;
    cudaMalloc(&in, kBytes);
    cudaMalloc(&out, kBytes);
    cudaMemset(in, 0, kBytes);
    gridStride<<<kBlocks, kThreads>>>(in, out, 2001);
    chunkPerThread<<<kBlocks, kThreads>>>(in, out, 6);
    unevenLoop<<<kBlocks, kThreads>>>(in, out, 16);
    takingTurns<<<kBlocks, kThreads>>>(in, out, 4);
    takingTurnsUnsynced<<<kBlocks, kThreads>>>(in, out, 4);
    sequentialTree<<<kBlocks, kThreads>>>(in, out);
    interleavedTree<<<kBlocks, kThreads>>>(in, out);
    partialWarp<<<3, 50>>>(in, out);
    guardedTail<<<kBlocks, kThreads>>>(in, out, 141);
    narrowRows<<<1, dim3(10, 7)>>>(in, out);
    structCopy<<<kBlocks, kThreads>>>(reinterpret_cast<Particle*>(in), reinterpret_cast<Particle*>(out));
    LAUNCH(1);
    LAUNCH(2);
    LAUNCH(4);
    LAUNCH(8);
    LAUNCH(16);
    std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(in);
    cudaFree(out);
}
