// Counts telephone calls by the minute of the day in which they began.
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

constexpr int kBlock = 256;
constexpr int kBlocks = 4;
constexpr int kBins = 24 * 60;

__global__ void tally(const int* seconds, int* counts, int n) {
    __shared__ int own[kBins];
    const int t = threadIdx.x;
    for (int bin = t; bin < kBins; bin += kBlock) own[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * kBlock + t; i < n; i += gridDim.x * kBlock) atomicAdd(&own[seconds[i] / 60], 1);
    __syncthreads();
    // There are more bins than threads.
    for (int bin = t; bin < kBins; bin += kBlock) atomicAdd(&counts[bin], own[bin]);
}

// Each call's time is in seconds since midnight.
void count_minutes(const int* seconds, int* counts, int n) {
    int* dev_seconds = device_array(n, seconds);
    int* dev_counts = device_array<int>(kBins);
    CUDA_CHECK(cudaMemset(dev_counts, 0, kBins * sizeof(int)));
    tally<<<kBlocks, kBlock>>>(dev_seconds, dev_counts, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(counts, dev_counts, kBins * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_seconds));
    CUDA_CHECK(cudaFree(dev_counts));
}

int main() {
    const int n = 6 * kBins;
    std::vector<int> seconds(n), counts(kBins);
    for (int i = 0; i < n; ++i) seconds[i] = 10 * i;
    count_minutes(seconds.data(), counts.data(), n);

    int wrong = 0;
    for (int count : counts) wrong += count != 6;
    std::printf("%d of %d minutes are wrong\n", wrong, kBins);
    return wrong == 0 ? 0 : 1;
}
