// A correct program with each kind of step that the call log knows.
#include <chrono>
#include <cstdio>

namespace demo {
template <class T>
__global__ void fill(T* out) {
    out[blockIdx.x * 8 + threadIdx.y * 4 + threadIdx.x] = 7;
}
}  // namespace demo

int main() {
    int host[16] = {};
    int* cells = nullptr;
    cudaStream_t side;
    cudaEvent_t done;
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
    cudaEventCreate(&done);
    cudaMalloc(&cells, sizeof host);
    cudaMemcpy(cells, host, 8, cudaMemcpyDefault);
    cudaDeviceSynchronize();
    demo::fill<<<2, dim3(4, 2), 0, side>>>(cells);
    cudaEventRecord(done, side);
    cudaStreamSynchronize(0);
    const auto early = std::chrono::steady_clock::now();
    cudaEventSynchronize(done);
    const auto late = std::chrono::steady_clock::now();
    cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(cells);
    std::printf("%d %d\n", host[15], early <= late);
}
