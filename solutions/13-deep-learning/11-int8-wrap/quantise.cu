// Stores activations as 8-bit integers.
#include <cstdint>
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

__global__ void to_int8(const float* activations, int8_t* levels, int n, float scale) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int level = __float2int_rn(activations[i] / scale);
    levels[i] = static_cast<int8_t>(min(max(level, -127), 127));  // Narrowing wraps round.
}

void quantise(const float* activations, int8_t* levels, int n, float scale) {
    float* dev_activations = device_array(n, activations);
    int8_t* dev_levels = device_array<int8_t>(n);
    to_int8<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_activations, dev_levels, n, scale);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(levels, dev_levels, n * sizeof(int8_t), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_activations));
    CUDA_CHECK(cudaFree(dev_levels));
}

int main() {
    const float activations[] = {0.2f, -3.1f, 40, 63.5f, 70, -90};
    const int expected[] = {0, -6, 80, 127, 127, -127};
    int8_t levels[6];
    quantise(activations, levels, 6, 0.5f);

    int wrong = 0;
    for (int i = 0; i < 6; ++i) {
        std::printf("%g becomes %d\n", activations[i], levels[i]);
        wrong += levels[i] != expected[i];
    }
    std::printf("%d of %d levels are wrong\n", wrong, 6);
    return wrong == 0 ? 0 : 1;
}
