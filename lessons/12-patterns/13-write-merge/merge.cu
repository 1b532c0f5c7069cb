// Finds the order in which the elements of two sorted arrays merge.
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

constexpr int kFirstOfA = 100;
constexpr int kFirstOfB = 50000;

// Write your kernel here.

void merge_order(const int* a, int m, const int* b, int n, int* order) {
    int* dev_a = device_array(m, a);
    int* dev_b = device_array(n, b);
    int* dev_order = device_array<int>(m + n);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(order, dev_order, (m + n) * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_a));
    CUDA_CHECK(cudaFree(dev_b));
    CUDA_CHECK(cudaFree(dev_order));
}

int main() {
    const int a[] = {1, 4, 4}, b[] = {2, 4};
    const int expected[] = {kFirstOfA, kFirstOfB, kFirstOfA + 1, kFirstOfA + 2, kFirstOfB + 1};
    int order[5];
    merge_order(a, 3, b, 2, order);

    int wrong = 0;
    for (int k = 0; k < 5; ++k) wrong += order[k] != expected[k];
    std::printf("%d of %d places are wrong\n", wrong, 5);
    return wrong == 0 ? 0 : 1;
}
