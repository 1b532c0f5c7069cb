// Adds up the cost of posting many parcels.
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

constexpr int kRate = 3;
constexpr int kFee = 40;

// Write your kernel here.

unsigned long long total_cost(const int* weights, int n) {
    unsigned long long total = 0;
    int* dev_weights = device_array(n, weights);
    // Launch it here, and fetch the total.
    CUDA_CHECK(cudaFree(dev_weights));
    return total;
}

int main() {
    const int n = 10000;
    const std::vector<int> weights(n, 500000);
    const unsigned long long total = total_cost(weights.data(), n), expected = 1ull * n * (kRate * 500000 + kFee);
    std::printf("the total is %llu, and should be %llu\n", total, expected);
    return total == expected ? 0 : 1;
}
