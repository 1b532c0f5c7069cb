// Simulates traffic on a ring road. Each cell holds 1 for a car or 0 for a gap.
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

constexpr int kBlock = 256;

// A car moves on by one cell if that cell is free.
__global__ void drive(const int* road, int* next, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int behind = road[(i + n - 1) % n], ahead = road[(i + 1) % n];
    next[i] = road[i] == 1 ? ahead : behind;
}

void run_traffic(int* road, int n, int steps) {
    const size_t bytes = n * sizeof(int);
    int *dev_road = nullptr, *dev_next = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_road, bytes));
    CUDA_CHECK(cudaMalloc(&dev_next, bytes));
    CUDA_CHECK(cudaMemcpy(dev_road, road, bytes, cudaMemcpyHostToDevice));
    for (int step = 0; step < steps; ++step) {
        drive<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_road, dev_next, n);
        CUDA_CHECK(cudaGetLastError());
        std::swap(dev_road, dev_next);  // This step's result is the next step's input, and is already there.
    }
    CUDA_CHECK(cudaMemcpy(road, dev_road, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_road));
    CUDA_CHECK(cudaFree(dev_next));
}

int main() {
    const int n = 3000, steps = 100;
    std::vector<int> road(n);
    for (int i = 0; i < n; i += 3) road[i] = 1;
    run_traffic(road.data(), n, steps);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += road[i] != (i % 3 == steps % 3 ? 1 : 0);
    std::printf("%d of %d cells are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
