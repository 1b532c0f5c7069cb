// Counts values into bins of equal width.
#include <cstdio>
#include <cstdlib>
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

constexpr int kBins = 300;
constexpr int kLow = 100;
constexpr int kWidth = 7;

constexpr int kBlock = 256;
constexpr int kPerBlock = 16 * kBlock;

__global__ void tally(const int* values, int* counts, int n) {
    __shared__ int own[kBins];
    for (int bin = threadIdx.x; bin < kBins; bin += kBlock) own[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * kBlock + threadIdx.x; i < n; i += gridDim.x * kBlock) {
        const int offset = values[i] - kLow;
        // Tested before the division, which rounds small negative numbers to bin 0.
        if (offset >= 0 && offset < kBins * kWidth) atomicAdd(&own[offset / kWidth], 1);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < kBins; bin += kBlock) {
        if (own[bin] != 0) atomicAdd(&counts[bin], own[bin]);
    }
}

void histogram(const int* values, int* counts, int n) {
    int* dev_values = device_array(n, values);
    int* dev_counts = device_array<int>(kBins);
    CUDA_CHECK(cudaMemset(dev_counts, 0, kBins * sizeof(int)));
    tally<<<(n + kPerBlock - 1) / kPerBlock, kBlock>>>(dev_values, dev_counts, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(counts, dev_counts, kBins * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_values));
    CUDA_CHECK(cudaFree(dev_counts));
}

int main() {
    const int n = kLow + kBins * kWidth + 50;
    std::vector<int> values(n), counts(kBins);
    for (int i = 0; i < n; ++i) values[i] = i;
    histogram(values.data(), counts.data(), n);

    int wrong = 0;
    for (int count : counts) wrong += count != kWidth;
    std::printf("%d of %d bins are wrong\n", wrong, kBins);
    return wrong == 0 ? 0 : 1;
}
