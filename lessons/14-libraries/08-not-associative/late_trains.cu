// Counts the trains that were more than five minutes late.
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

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

constexpr int kAllowedMinutes = 5;

struct CountIfLate {
    __host__ __device__ int operator()(int count, int delay) const { return count + (delay > kAllowedMinutes ? 1 : 0); }
};

int count_late_trains(const int* delays, int n) {
    int* dev_delays = device_array(n, delays);
    const int late = thrust::reduce(thrust::device, dev_delays, dev_delays + n, 0, CountIfLate{});
    CUDA_CHECK(cudaFree(dev_delays));
    return late;
}

int main() {
    const int n = 5000;
    std::vector<int> delays(n);
    for (int i = 0; i < n; ++i) delays[i] = i % 10;
    const int late = count_late_trains(delays.data(), n);
    std::printf("%d trains were late, and it should be %d\n", late, 4 * n / 10);
    return late == 4 * n / 10 ? 0 : 1;
}
