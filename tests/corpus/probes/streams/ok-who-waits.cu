// Probes which calls make the host wait for a long kernel: one in the call's own stream, and one in another.
#include <cstdio>
#include <functional>

__global__ void linger() {
    for (const long long start = clock64(); clock64() - start < 200000000;) __nanosleep(1000000);
}

__device__ int symbol[4];
cudaStream_t own, other;

void ask(const char* name, cudaStream_t used, const std::function<cudaError_t()>& call) {
    printf("%s:", name);
    for (cudaStream_t busy : {used, other}) {
        cudaEvent_t done;
        cudaEventCreate(&done);
        linger<<<1, 1, 0, busy>>>();
        cudaEventRecord(done, busy);
        const cudaError_t result = call();
        printf(" %s", result != cudaSuccess ? "fails" : cudaEventQuery(done) == cudaSuccess ? "waits" : "returns");
        cudaDeviceSynchronize();
        cudaEventDestroy(done);
    }
    printf("\n");
}
#define PLAIN(...) ask(#__VA_ARGS__, nullptr, [&] { return __VA_ARGS__; })
#define QUEUED(...) ask(#__VA_ARGS__, own, [&] { return __VA_ARGS__; })

int main() {
    static int pageable[8], registered[2][1024];
    int *device, *pinned, *managed, taken = 0;
    void *plain[2], *ordered[4], *locked[2], *shared[2];
    cudaStream_t spare[2];
    cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaMalloc(&device, 32);
    cudaMallocHost(&pinned, 32);
    cudaMallocManaged(&managed, 32);
    for (int i = 0; i < 8; ++i) pinned[i] = managed[i] = 0;
    cudaMemset(device, 0, 32);
    for (int i = 0; i < 2; ++i) {
        cudaMalloc(&plain[i], 4 << 20);
        cudaMallocHost(&locked[i], 4 << 20);
        cudaMallocManaged(&shared[i], 4 << 20);
        cudaHostRegister(registered[i], 64, 0);
        cudaStreamCreate(&spare[i]);
    }
    for (void*& each : ordered) cudaMallocAsync(&each, 64, own);
    cudaMemcpyToSymbol(symbol, pageable, 16);
    linger<<<1, 1>>>();
    cudaDeviceSynchronize();

    PLAIN(cudaMemcpy(device, pageable, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(device, pinned, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(device, managed, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(device, device + 4, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(pageable, device, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(pageable, pageable + 4, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(managed, device, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpy(managed, managed + 4, 16, cudaMemcpyDefault));
    PLAIN(cudaMemcpyToSymbol(symbol, pageable, 16));
    PLAIN(cudaMemcpyPeer(device, 0, device + 4, 0, 16));
    PLAIN(cudaMemset(device, 0, 16));
    PLAIN(cudaMemset(pinned, 0, 16));
    PLAIN(cudaMemset(managed, 0, 16));
    QUEUED(cudaMemcpyAsync(device, pageable, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(device, pinned, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pageable, device, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pinned, device, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pageable, pageable + 4, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pageable, pinned, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pinned, pageable, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pinned, pinned + 4, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pinned, managed, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(managed, pageable, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemcpyAsync(pageable, managed, 16, cudaMemcpyDefault, own));
    QUEUED(cudaMemsetAsync(pinned, 0, 16, own));
    QUEUED(cudaFree(nullptr));
    QUEUED(cudaFree(plain[taken++ % 2]));
    QUEUED(cudaFree(shared[taken++ % 2]));
    QUEUED(cudaFree(ordered[taken++ % 2]));
    QUEUED(cudaFreeAsync(ordered[2 + taken++ % 2], own));
    QUEUED(cudaFreeHost(locked[taken++ % 2]));
    QUEUED(cudaHostUnregister(registered[taken++ % 2]));
    QUEUED(cudaStreamDestroy(spare[taken++ % 2]));
    cudaFree(device);
    cudaFreeHost(pinned);
    cudaFree(managed);
}
