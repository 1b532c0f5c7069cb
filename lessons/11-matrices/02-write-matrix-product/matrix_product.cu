// c = kAlpha * a * b + kBeta * c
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

constexpr float kAlpha = 2;
constexpr float kBeta = 3;

// Write your kernel here.

void multiply(const float* a, const float* b, float* c, int m, int k, int n) {
    float* dev_a = device_array(m * k, a);
    float* dev_b = device_array(k * n, b);
    float* dev_c = device_array(m * n, c);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(c, dev_c, m * n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_a));
    CUDA_CHECK(cudaFree(dev_b));
    CUDA_CHECK(cudaFree(dev_c));
}

int main() {
    const float a[] = {1, 2, 3, 4, 5, 6}, b[] = {1, 0, 0, 1, 1, 1}, a_times_b[] = {4, 5, 10, 11};
    float c[] = {1, 1, 1, 1};
    multiply(a, b, c, 2, 3, 2);

    int wrong = 0;
    for (int i = 0; i < 4; ++i) wrong += c[i] != kAlpha * a_times_b[i] + kBeta;
    std::printf("%d of %d results are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
