// Drops a random half of a layer's activations.
#include <curand_kernel.h>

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

__global__ void drop_half(float* activations, int n, unsigned long long seed) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    curandStatePhilox4_32_10_t state;
    curand_init(seed, 0, 0, &state);
    activations[i] = curand_uniform(&state) <= 0.5f ? 0 : 2 * activations[i];
}

void dropout(float* activations, int n, unsigned long long seed) {
    float* dev_activations = device_array(n, activations);
    drop_half<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_activations, n, seed);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(activations, dev_activations, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_activations));
}

int main() {
    const int n = 10000;
    std::vector<float> activations(n, 1);
    dropout(activations.data(), n, 2024);

    int dropped = 0;
    for (float value : activations) dropped += value == 0;
    std::printf("%d of %d were dropped, and about half should be\n", dropped, n);
    return std::abs(dropped - n / 2) < 400 ? 0 : 1;
}
