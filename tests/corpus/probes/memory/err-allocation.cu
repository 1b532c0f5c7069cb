// Probes allocations that are empty or too large, frees of the wrong pointer, pitches, limits and the device's heap.
#include <cstdint>
#include "../try.h"

__device__ int symbol[4];
__global__ void heap(size_t size) {
    void* p = malloc(size);
    printf("malloc %d: %d aligned %d\n", int(size), p != nullptr, uintptr_t(p) % 16 == 0);
    free(p);
}

int main() {
    char* const unset = (char*)8;
    char *p = unset, *d, *pinned, *managed, *plain = (char*)malloc(64), stack[8];
    size_t pitch = 7, value = 0;
    TRY(cudaMalloc(&p, 0));
    SHOW(p == nullptr);
    p = unset;
    TRY(cudaMallocHost(&p, 0));
    SHOW(p == nullptr);
    p = unset;
    TRY(cudaMallocManaged(&p, 0));
    SHOW(p == nullptr);
    p = unset;
    TRY(cudaMallocAsync(&p, 0, 0));
    SHOW(p == nullptr);
    p = unset;
    TRY(cudaMallocPitch(&p, &pitch, 0, 4));
    SHOW(p == nullptr);
    SHOW(pitch);
    p = unset;
    TRY(cudaMalloc(&p, size_t(1) << 42));
    SHOW(p == nullptr);
    p = unset;
    TRY(cudaMalloc(&p, size_t(-1)));
    SHOW(p == nullptr);
    p = unset;
    TRY(cudaMalloc(&p, size_t(-4096)));
    TRY(cudaMallocHost(&p, size_t(1) << 60));
    SHOW(p == nullptr);
    TRY(cudaMallocAsync(&p, size_t(1) << 42, 0));
    TRY(cudaMalloc(nullptr, 4));
    TRY(cudaMallocHost(nullptr, 4));
    TRY(cudaMallocManaged(nullptr, 4));
    TRY(cudaMallocPitch(&p, nullptr, 4, 4));
    TRY(cudaMallocManaged(&p, 4, 0));
    TRY(cudaMallocManaged(&p, 4, cudaMemAttachSingle));
    TRY(cudaHostAlloc(&p, 4, 0x100));

    cudaMalloc(&d, 100);
    cudaMallocHost(&pinned, 100);
    cudaMallocManaged(&managed, 100);
    SHOW(uintptr_t(d) % 256 + uintptr_t(pinned) % 256 + uintptr_t(managed) % 256);
    cudaGetSymbolAddress((void**)&p, symbol);
    TRY(cudaFree(nullptr));
    TRY(cudaFree(d + 4));
    TRY(cudaFree(plain));
    TRY(cudaFree(stack));
    TRY(cudaFree(pinned));
    TRY(cudaFree(managed + 4));
    TRY(cudaFreeHost(nullptr));
    TRY(cudaFreeHost(pinned + 4));
    TRY(cudaFreeHost(plain));
    TRY(cudaFreeHost(d));
    TRY(cudaFreeHost(managed));
    TRY(cudaFreeAsync(nullptr, 0));
    TRY(cudaFreeAsync(plain, 0));
    TRY(cudaFree(d));
    TRY(cudaFree(d));
    TRY(cudaFreeHost(pinned));
    TRY(cudaFreeHost(pinned));
    TRY(cudaFree(managed));
    TRY(cudaFree(managed));
    cudaMallocAsync(&d, 100, 0);
    TRY(cudaFree(d));
    cudaMalloc(&d, 100);
    TRY(cudaFreeAsync(d, 0));

    for (size_t width : {1, 512, 513, 4000}) {
        cudaPitchedPtr volume;
        cudaMallocPitch(&d, &pitch, width, 3);
        cudaMalloc3D(&volume, make_cudaExtent(width, 3, 2));
        printf("width %zu: pitch %zu, volume %zu %zu %zu\n", width, pitch, volume.pitch, volume.xsize, volume.ysize);
        cudaFree(d);
        cudaFree(volume.ptr);
    }
    for (int limit = 0; limit < 7; limit++) {
        value = 0;
        if (limit == cudaLimitPrintfFifoSize || limit == cudaLimitPersistingL2CacheSize)
            continue;  // These depend on the card.
        TRY(cudaDeviceGetLimit(&value, cudaLimit(limit)));
        printf("limit %d is %zu\n", limit, value);
    }
    TRY(cudaDeviceSetLimit(cudaLimitStackSize, 3001));
    cudaDeviceGetLimit(&value, cudaLimitStackSize);
    SHOW(value);
    TRY(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    cudaDeviceGetLimit(&value, cudaLimitMallocHeapSize);
    SHOW(value);
    for (size_t size : {0, 1, 12 << 20, 32 << 20}) heap<<<1, 1>>>(size);
    TRY(cudaDeviceSynchronize());
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    TRY(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 64 << 20));
    TRY(cudaFree(p));
    free(plain);
    return 0;
}
