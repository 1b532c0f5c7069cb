// Probes what cudaDeviceReset destroys, and what it leaves.
#include "../try.h"

__device__ int counter = 5;
__global__ void bump() { ++counter; }
__global__ void store(int* out) { *out = 1; }

int main() {
    int *d, *pinned, *ordered, value;
    unsigned flags;
    size_t limit;
    cudaPointerAttributes attributes;
    cudaSetDeviceFlags(cudaDeviceScheduleYield);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
    cudaMalloc(&d, 4);
    cudaMallocHost(&pinned, 4);
    cudaMallocAsync(&ordered, 4, nullptr);
    bump<<<1, 1>>>();
    cudaDeviceSynchronize();
    cudaSetDevice(99);
    TRY(cudaDeviceReset());
    cudaMemcpyFromSymbol(&value, counter, sizeof value);
    SHOW(value);
    cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
    SHOW(limit);
    cudaGetDeviceFlags(&flags);
    SHOW(flags);
    for (int* pointer : {d, pinned, ordered}) {
        cudaPointerGetAttributes(&attributes, pointer);
        SHOW(attributes.type);
    }
    TRY(cudaFree(d));
    TRY(cudaFreeHost(pinned));
    TRY(cudaFree(ordered));

    store<<<1, 1>>>(nullptr);
    TRY(cudaDeviceSynchronize());
    TRY(cudaDeviceReset());
    TRY(cudaMalloc(&d, 4));
    TRY(cudaDeviceSynchronize());
}
