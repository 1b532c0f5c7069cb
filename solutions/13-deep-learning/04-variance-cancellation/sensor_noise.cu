// Shifts and scales each row of readings to a mean of 0 and a variance of 1.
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
constexpr float kEpsilon = 1e-5f;  // Keeps a constant row from dividing by zero.

__device__ float warp_sum(float value) {
    for (int stride = kWarp / 2; stride > 0; stride /= 2) value += __shfl_xor_sync(0xffffffff, value, stride);
    return value;
}

__global__ void standardise_rows(float* readings, int n) {
    float* row = readings + blockIdx.x * n;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < n; i += kWarp) {
        sum += row[i];
    }
    const float mean = warp_sum(sum) / n;
    // Subtract first, so that what is squared is small.
    for (int i = threadIdx.x; i < n; i += kWarp) squares += (row[i] - mean) * (row[i] - mean);
    const float variance = warp_sum(squares) / n;
    for (int i = threadIdx.x; i < n; i += kWarp) row[i] = (row[i] - mean) * rsqrtf(variance + kEpsilon);
}

void standardise(float* readings, int rows, int n) {
    float* dev_readings = device_array(rows * n, readings);
    standardise_rows<<<rows, kWarp>>>(dev_readings, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(readings, dev_readings, rows * n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_readings));
}

int main() {
    const int n = 64;
    std::vector<float> readings(2 * n);
    for (int i = 0; i < 2 * n; ++i) readings[i] = (i < n ? 20 : 101325) + (i % 2 == 0 ? 1 : -1);
    standardise(readings.data(), 2, n);

    std::printf("the rows start with %g and %g, and both should start with 1\n", readings[0], readings[n]);
    int wrong = 0;
    for (float value : readings) wrong += !(std::fabs(std::fabs(value) - 1) < 0.05f);
    std::printf("%d of %d results are wrong\n", wrong, 2 * n);
    return wrong == 0 ? 0 : 1;
}
