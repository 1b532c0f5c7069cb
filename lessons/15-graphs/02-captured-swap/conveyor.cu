// Moves parcels round a circular belt, with a graph for the steps.
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// Allocates n elements, and uploads the values if there are any.
template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

constexpr int kBlock = 128;

__global__ void advance(const int* belt, int* next, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) next[(i + 1) % n] = belt[i];
}

void run_belt(int* belt, int n, int steps) {
    int* dev_belt = device_array(n, belt);
    int* dev_spare = device_array<int>(n);
    const int blocks = (n + kBlock - 1) / kBlock;
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    advance<<<blocks, kBlock, 0, stream>>>(dev_belt, dev_spare, n);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    for (int step = 0; step < steps; ++step) {
        CUDA_CHECK(cudaGraphLaunch(replay, stream));
        std::swap(dev_belt, dev_spare);
    }
    CUDA_CHECK(cudaStreamSynchronize(stream));

    CUDA_CHECK(cudaMemcpy(belt, dev_belt, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(dev_belt));
    CUDA_CHECK(cudaFree(dev_spare));
}

int main() {
    const int n = 10, steps = 7;
    int belt[n] = {1};
    run_belt(belt, n, steps);

    for (int parcel : belt) std::putchar(parcel != 0 ? '#' : '.');
    std::printf("\nthe parcel should be at place %d\n", steps);
    return belt[steps] == 1 ? 0 : 1;
}
