// Adds one array of half-precision numbers to another, two at a time.
#include <cuda_fp16.h>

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

__global__ void add_pairs(__half* output, const __half* input, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    __half2* output_pairs = reinterpret_cast<__half2*>(output);
    const __half2* input_pairs = reinterpret_cast<const __half2*>(input);
    if (i < n / 2) output_pairs[i] = __hadd2(output_pairs[i], input_pairs[i]);
}

__half* upload_as_halves(const float* values, int n) {
    std::vector<__half> halves(n);
    for (int i = 0; i < n; ++i) halves[i] = __float2half(values[i]);
    return device_array(n, halves.data());
}

void add_residual(float* output, const float* input, int n) {
    __half* dev_output = upload_as_halves(output, n);
    __half* dev_input = upload_as_halves(input, n);
    add_pairs<<<n / 2 / kBlock + 1, kBlock>>>(dev_output, dev_input, n);
    CUDA_CHECK(cudaGetLastError());
    std::vector<__half> halves(n);
    CUDA_CHECK(cudaMemcpy(halves.data(), dev_output, n * sizeof(__half), cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i) output[i] = __half2float(halves[i]);
    CUDA_CHECK(cudaFree(dev_output));
    CUDA_CHECK(cudaFree(dev_input));
}

int main() {
    const int n = 50257;
    const std::vector<float> input(n, 2);
    std::vector<float> output(n, 0.5f);
    add_residual(output.data(), input.data(), n);

    int wrong = 0;
    for (float value : output) wrong += value != 2.5f;
    std::printf("%d of %d outputs are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
