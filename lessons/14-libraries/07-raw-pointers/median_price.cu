// Finds the middle price of some flats, for each square metre.
#include <thrust/sort.h>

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

__global__ void per_square_metre(int* prices, const int* areas, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) prices[i] /= areas[i];
}

int median_price(const int* prices, const int* areas, int n) {
    int* dev_prices = device_array(n, prices);
    int* dev_areas = device_array(n, areas);
    per_square_metre<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_prices, dev_areas, n);
    CUDA_CHECK(cudaGetLastError());
    thrust::sort(dev_prices, dev_prices + n);
    int median = 0;
    CUDA_CHECK(cudaMemcpy(&median, dev_prices + n / 2, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_prices));
    CUDA_CHECK(cudaFree(dev_areas));
    return median;
}

int main() {
    const std::vector<int> prices = {300000, 90000, 250000, 480000, 120000}, areas = {60, 45, 100, 80, 40};
    const int median = median_price(prices.data(), areas.data(), 5);
    std::printf("the median is %d, and should be 3000\n", median);
    return median == 3000 ? 0 : 1;
}
