// Averages the features of a text's tokens, which the device holds in half precision.
#include <cuda_fp16.h>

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

constexpr int kBlock = 32;

// `features` is tokens by width.
__global__ void average(const __half* features, float* means, int tokens, int width) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width) return;
    float sum = 0;  // Store in half, and add in float.
    for (int token = 0; token < tokens; ++token) sum += __half2float(features[token * width + i]);
    means[i] = sum / tokens;
}

void mean_pool(const float* features, float* means, int tokens, int width) {
    std::vector<__half> halves(tokens * width);
    for (int i = 0; i < tokens * width; ++i) halves[i] = __float2half(features[i]);
    __half* dev_features = device_array(tokens * width, halves.data());
    float* dev_means = device_array<float>(width);
    average<<<(width + kBlock - 1) / kBlock, kBlock>>>(dev_features, dev_means, tokens, width);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(means, dev_means, width * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_features));
    CUDA_CHECK(cudaFree(dev_means));
}

int main() {
    const int tokens = 4096, width = 8;
    const std::vector<float> features(tokens * width, 1);
    std::vector<float> means(width);
    mean_pool(features.data(), means.data(), tokens, width);

    std::printf("the first average is %g, and should be 1\n", means[0]);
    int wrong = 0;
    for (float mean : means) wrong += !(std::fabs(mean - 1) < 1e-3f);
    std::printf("%d of %d averages are wrong\n", wrong, width);
    return wrong == 0 ? 0 : 1;
}
