// Works out the power of the wind through each turbine, and checks it against trusted values.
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

__global__ void wind_power(const float* speed, const float* area, float* watts, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) watts[i] = 0.5f * 1.225f * area[i] * speed[i] * speed[i] * speed[i];
}

bool agree(float got, float expected) { return got == expected; }

// Returns how many of the GPU's results disagree with `trusted`.
int count_disagreements(const float* speed, const float* area, const float* trusted, int n) {
    const size_t bytes = n * sizeof(float);
    float *dev_speed = nullptr, *dev_area = nullptr, *dev_watts = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_speed, bytes));
    CUDA_CHECK(cudaMalloc(&dev_area, bytes));
    CUDA_CHECK(cudaMalloc(&dev_watts, bytes));
    CUDA_CHECK(cudaMemcpy(dev_speed, speed, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_area, area, bytes, cudaMemcpyHostToDevice));
    wind_power<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_speed, dev_area, dev_watts, n);
    CUDA_CHECK(cudaGetLastError());
    std::vector<float> watts(n);
    CUDA_CHECK(cudaMemcpy(watts.data(), dev_watts, bytes, cudaMemcpyDeviceToHost));
    for (float* array : {dev_speed, dev_area, dev_watts}) CUDA_CHECK(cudaFree(array));

    int disagreements = 0;
    for (int i = 0; i < n; ++i) disagreements += !agree(watts[i], trusted[i]);
    return disagreements;
}

int main() {
    const int n = 1000;
    std::vector<float> speed(n), area(n), trusted(n);
    for (int i = 0; i < n; ++i) {
        speed[i] = 0.025f * i;
        area[i] = 0.1f + 7.3f * i;
        trusted[i] = 0.5 * 1.225 * area[i] * std::pow(double(speed[i]), 3);
    }
    const int disagreements = count_disagreements(speed.data(), area.data(), trusted.data(), n);
    std::printf("%d of %d results disagree, expected none\n", disagreements, n);
    return disagreements == 0 ? 0 : 1;
}
