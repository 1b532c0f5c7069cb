// An inclusive scan of an array of any length.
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

constexpr int kStart = 10;
constexpr int kScale = 2;

// Write your kernels here.

void scan(const int* values, int* sums, int n) {
    int* dev_sums = device_array(n, values);
    // Turn the values in dev_sums into their running sums.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(sums, dev_sums, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_sums));
}

int main() {
    const int n = 20000;
    const std::vector<int> ones(n, 1);
    std::vector<int> sums(n);
    scan(ones.data(), sums.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += sums[i] != kStart + kScale * (i + 1);
    std::printf("%d of %d sums are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
