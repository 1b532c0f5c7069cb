// Adds each minute's use of electricity to the reading of each meter, in watt-hours.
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

constexpr int kBlock = 128;

// One thread for each meter. `usage` has a row for each minute.
__global__ void accumulate(float* readings, const float* usage, int meters, int minutes) {
    const int meter = blockIdx.x * blockDim.x + threadIdx.x;
    if (meter >= meters) return;
    double total = readings[meter];  // In a large float, each small term would be rounded away.
    for (int minute = 0; minute < minutes; ++minute) total += usage[minute * meters + meter];
    readings[meter] = total;
}

void update_meters(float* readings, const float* usage, int meters, int minutes) {
    const size_t row_bytes = meters * sizeof(float);
    float *dev_readings = nullptr, *dev_usage = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_readings, row_bytes));
    CUDA_CHECK(cudaMalloc(&dev_usage, minutes * row_bytes));
    CUDA_CHECK(cudaMemcpy(dev_readings, readings, row_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_usage, usage, minutes * row_bytes, cudaMemcpyHostToDevice));
    accumulate<<<(meters + kBlock - 1) / kBlock, kBlock>>>(dev_readings, dev_usage, meters, minutes);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(readings, dev_readings, row_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_readings));
    CUDA_CHECK(cudaFree(dev_usage));
}

int main() {
    const int meters = 3, minutes = 1440;
    const std::vector<float> before = {0, 20000, 20000000};
    const std::vector<float> usage(meters * minutes, 0.5f);
    std::vector<float> readings = before;
    update_meters(readings.data(), usage.data(), meters, minutes);

    int wrong = 0;
    for (int meter = 0; meter < meters; ++meter) {
        const float used = readings[meter] - before[meter];
        std::printf("the meter at %.0f went up by %.0f, expected 720\n", before[meter], used);
        wrong += !(std::fabs(used - 720) <= 2);
    }
    return wrong == 0 ? 0 : 1;
}
