// Finds the strongest wind of each minute and the seven after it.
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

constexpr int kBlock = 128;
constexpr int kWindow = 8;
constexpr int kTile = 12000;

__global__ void find_peaks(const int* winds, int* peaks, int n) {
    __shared__ int tile[kTile];
    const int first = blockIdx.x * kBlock, t = threadIdx.x;
    for (int k = t; k < kBlock + kWindow - 1; k += kBlock) tile[k] = first + k < n ? winds[first + k] : 0;
    __syncthreads();
    int peak = 0;
    for (int k = 0; k < kWindow; ++k) peak = max(peak, tile[t + k]);
    if (first + t < n) peaks[first + t] = peak;
}

void peak_winds(const int* winds, int* peaks, int n) {
    int* dev_winds = device_array(n, winds);
    int* dev_peaks = device_array<int>(n);
    find_peaks<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_winds, dev_peaks, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(peaks, dev_peaks, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_winds));
    CUDA_CHECK(cudaFree(dev_peaks));
}

int main() {
    const int n = 1000;
    std::vector<int> winds(n), peaks(n);
    for (int i = 0; i < n; ++i) winds[i] = i;
    peak_winds(winds.data(), peaks.data(), n);
    std::printf("the peak at minute 125 is %d, and should be 132\n", peaks[125]);
    return peaks[125] == 132 ? 0 : 1;
}
