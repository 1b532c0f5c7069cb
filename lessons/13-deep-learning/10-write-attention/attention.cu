// Causal attention for one head, in one kernel.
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

constexpr int kWidth = 8;
constexpr float kDivisor = 3;
constexpr float kGain = 2;

// Write your kernel here.

void attention(const float* q, const float* k, const float* v, float* out, int n) {
    float* dev_q = device_array(n * kWidth, q);
    float* dev_k = device_array(n * kWidth, k);
    float* dev_v = device_array(n * kWidth, v);
    float* dev_out = device_array<float>(n * kWidth);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, dev_out, n * kWidth * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_q));
    CUDA_CHECK(cudaFree(dev_k));
    CUDA_CHECK(cudaFree(dev_v));
    CUDA_CHECK(cudaFree(dev_out));
}

int main() {
    // With equal scores, each token gets the mean of the values so far.
    const int n = 50, size = n * kWidth;
    const std::vector<float> ones(size, 1);
    std::vector<float> v(size), out(size);
    for (int i = 0; i < size; ++i) v[i] = i / kWidth;
    attention(ones.data(), ones.data(), v.data(), out.data(), n);

    int wrong = 0;
    for (int i = 0; i < size; ++i) wrong += !(std::fabs(out[i] / kGain - v[i] / 2) < 1e-3f);
    std::printf("%d of %d results are wrong\n", wrong, size);
    return wrong == 0 ? 0 : 1;
}
