// Finds the highest reading of each day.
#include <cmath>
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

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffff;

__global__ void daily_high(const float* readings, float* highs, int per_day) {
    const float* day = readings + blockIdx.x * per_day;
    float best = -INFINITY;  // It loses to every reading.
    for (int i = threadIdx.x; i < per_day; i += kWarp) best = fmaxf(best, day[i]);
    for (int stride = kWarp / 2; stride > 0; stride /= 2) best = fmaxf(best, __shfl_down_sync(kAllLanes, best, stride));
    if (threadIdx.x == 0) highs[blockIdx.x] = best;
}

void warmest_readings(const float* readings, float* highs, int days, int per_day) {
    float* dev_readings = device_array(days * per_day, readings);
    float* dev_highs = device_array<float>(days);
    daily_high<<<days, kWarp>>>(dev_readings, dev_highs, per_day);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(highs, dev_highs, days * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_readings));
    CUDA_CHECK(cudaFree(dev_highs));
}

int main() {
    const int days = 7, hours = 24;
    std::vector<float> readings(days * hours), highs(days);
    for (int i = 0; i < days * hours; ++i) readings[i] = -20 - i / hours - std::abs(i % hours - 14);
    warmest_readings(readings.data(), highs.data(), days, hours);

    int wrong = 0;
    for (int day = 0; day < days; ++day) wrong += highs[day] != -20 - day;
    std::printf("%d of %d highs are wrong\n", wrong, days);
    return wrong == 0 ? 0 : 1;
}
