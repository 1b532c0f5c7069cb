// Counts how often the wind blew from each of the eight points of the compass.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 256;
constexpr int kDirections = 8;

// 0 is north, 1 is north-east, and so on.
__device__ int direction_of(int degrees) { return (degrees + 22) / 45 % kDirections; }

__global__ void tally(const int* degrees, int* counts, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    // Counting within the block first leaves eight global atomics for each block.
    __shared__ int block_counts[kDirections];
    if (threadIdx.x < kDirections) block_counts[threadIdx.x] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&block_counts[direction_of(degrees[i])], 1);
    __syncthreads();
    if (threadIdx.x < kDirections) atomicAdd(&counts[threadIdx.x], block_counts[threadIdx.x]);
}

void count_directions(const int* degrees, int* counts, int n) {
    int *dev_degrees = nullptr, *dev_counts = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_degrees, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_counts, kDirections * sizeof(int)));
    CUDA_CHECK(cudaMemset(dev_counts, 0, kDirections * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_degrees, degrees, n * sizeof(int), cudaMemcpyHostToDevice));
    tally<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_degrees, dev_counts, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(counts, dev_counts, kDirections * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_degrees));
    CUDA_CHECK(cudaFree(dev_counts));
}

int main() {
    const int n = 360 * 200;
    std::vector<int> degrees(n), counts(kDirections);
    for (int i = 0; i < n; ++i) degrees[i] = i * 7 % 360;
    count_directions(degrees.data(), counts.data(), n);

    int wrong = 0;
    for (int count : counts) wrong += count != n / kDirections;
    std::printf("%d of %d counts are wrong\n", wrong, kDirections);
    return wrong == 0 ? 0 : 1;
}
