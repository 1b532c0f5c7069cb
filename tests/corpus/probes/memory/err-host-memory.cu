// Probes mapped, registered and managed memory: attributes, flags, hints, and copies of each kind.
#include "../try.h"

__device__ int symbol;
__managed__ int managedSymbol;
__global__ void increment(int* p) { p[threadIdx.x]++; }
static void describe(const char* name, void* p) {
    cudaPointerAttributes a = {};
    cudaError_t e = cudaPointerGetAttributes(&a, p);
    void* mapped = nullptr;
    unsigned flags = 99;
    cudaError_t mapping = cudaHostGetDevicePointer(&mapped, p, 0), asking = cudaHostGetFlags(&flags, p);
    auto same = [&](void* q) { return q == nullptr ? "null" : q == p ? "same" : "other"; };
    printf("%s: %s type %d device %d on device %s on host %s, mapping %d %s, flags %d %u\n", name, cudaGetErrorName(e),
           int(a.type), a.device, same(a.devicePointer), same(a.hostPointer), int(mapping), same(mapped), int(asking),
           flags);
    cudaGetLastError();
}
int main() {
    int *d, *pinned, *mapped, *managed, *address, *plain = (int*)aligned_alloc(4096, 16384);
    memset(plain, 0, 16384);
    TRY(cudaSetDeviceFlags(cudaDeviceMapHost));
    cudaMalloc(&d, 64);
    cudaMallocHost(&pinned, 64);
    cudaMallocManaged(&managed, 64);
    cudaHostAlloc(&mapped, 64, cudaHostAllocMapped | cudaHostAllocPortable | cudaHostAllocWriteCombined);
    cudaGetSymbolAddress((void**)&address, symbol);
    cudaMemset(d, 0, 64);
    memset(pinned, 0, 64);
    memset(managed, 0, 64);
    describe("device", d + 1);
    describe("pinned", pinned + 1);
    describe("mapped", mapped);
    describe("managed", managed + 1);
    describe("plain", plain);
    describe("null", nullptr);
    describe("symbol", address);
    describe("managed symbol", &managedSymbol);
    TRY(cudaPointerGetAttributes(nullptr, d));
    TRY(cudaHostGetDevicePointer(&address, mapped, 1));

    TRY(cudaHostRegister(nullptr, 64, 0));
    TRY(cudaHostRegister(plain, 0, 0));
    TRY(cudaHostRegister(plain, 64, 0x100));
    TRY(cudaHostRegister(pinned, 64, 0));
    TRY(cudaHostRegister(d, 64, 0));
    TRY(cudaHostRegister(managed, 64, 0));
    TRY(cudaHostUnregister(plain));
    TRY(cudaHostUnregister(nullptr));
    TRY(cudaHostUnregister(pinned));
    TRY(cudaHostUnregister(d));
    TRY(cudaHostRegister(plain, 4096, 0));
    TRY(cudaHostRegister(plain, 4096, 0));
    TRY(cudaHostRegister(plain + 512, 4096, 0));
    describe("registered", plain + 1);
    cudaHostGetDevicePointer(&address, plain, 0);
    increment<<<1, 4>>>(address);
    cudaDeviceSynchronize();
    SHOW(plain[3]);
    TRY(cudaFreeHost(plain));
    TRY(cudaFree(plain));
    TRY(cudaHostUnregister(plain + 1));
    TRY(cudaHostUnregister(plain));
    TRY(cudaHostUnregister(plain));

    const char* names[] = {"device", "pinned", "managed", "plain"};
    int* pointers[] = {d, pinned, managed, plain};
    for (int to = 0; to < 4; to++)
        for (int from = 0; from < 4; from++) {
            printf("%s from %s:", names[to], names[from]);
            for (int kind = 0; kind < 5; kind++)
                printf(" %d", int(cudaMemcpy(pointers[to], pointers[from] + 4, 8, cudaMemcpyKind(kind))));
            puts("");
        }
    cudaGetLastError();

    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0},
                          absent = {cudaMemLocationTypeDevice, 99};
    TRY(cudaMemPrefetchAsync(managed, 64, gpu, 0));
    TRY(cudaMemPrefetchAsync(managed, 64, cpu, 0));
    TRY(cudaMemPrefetchAsync(managed, 64, absent, 0));
    TRY(cudaMemPrefetchAsync(managed, 0, gpu, 0));
    TRY(cudaMemPrefetchAsync(managed, 65, gpu, 0));
    TRY(cudaMemPrefetchAsync(d, 64, gpu, 0));
    TRY(cudaMemPrefetchAsync(pinned, 64, gpu, 0));
    TRY(cudaMemPrefetchAsync(plain, 64, gpu, 0));
    TRY(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, absent));
    TRY(cudaMemAdvise(managed, 64, cudaMemAdviseSetAccessedBy, absent));
    TRY(cudaMemAdvise(managed, 64, cudaMemAdviseSetPreferredLocation, cpu));
    TRY(cudaMemAdvise(d, 64, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemAdvise(managed, 64, cudaMemoryAdvise(0), gpu));
    int answer = 9;
    TRY(cudaMemRangeGetAttribute(&answer, 4, cudaMemRangeAttributeReadMostly, managed, 64));
    SHOW(answer);
    TRY(cudaMemRangeGetAttribute(&answer, 4, cudaMemRangeAttributePreferredLocation, managed, 64));
    SHOW(answer);
    TRY(cudaMemRangeGetAttribute(&answer, 4, cudaMemRangeAttributeLastPrefetchLocation, managed, 64));
    SHOW(answer);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    TRY(cudaStreamAttachMemAsync(stream, managed));
    TRY(cudaStreamAttachMemAsync(0, managed));
    TRY(cudaStreamAttachMemAsync(stream, d));
    TRY(cudaStreamAttachMemAsync(stream, managed, 8));
    TRY(cudaStreamAttachMemAsync(stream, managed, 64, cudaMemAttachGlobal));
    TRY(cudaDeviceSynchronize());
    cudaStreamDestroy(stream);
    cudaFree(d);
    cudaFreeHost(pinned);
    cudaFreeHost(mapped);
    cudaFree(managed);
    free(plain);
    return 0;
}
