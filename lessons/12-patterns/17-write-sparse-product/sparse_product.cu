// y = kScale * A * x + kShift, for a sparse matrix A.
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

constexpr float kScale = 2;
constexpr float kShift = 3;

// Write your kernel here.

void sparse_multiply(const int* starts, const int* columns, const float* values, const float* x, float* y, int n) {
    int* dev_starts = device_array(n + 1, starts);
    int* dev_columns = device_array(starts[n], columns);
    float* dev_values = device_array(starts[n], values);
    float* dev_x = device_array(n, x);
    float* dev_y = device_array<float>(n);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(y, dev_y, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_starts));
    CUDA_CHECK(cudaFree(dev_columns));
    CUDA_CHECK(cudaFree(dev_values));
    CUDA_CHECK(cudaFree(dev_x));
    CUDA_CHECK(cudaFree(dev_y));
}

int main() {
    const int starts[] = {0, 2, 2, 3}, columns[] = {0, 2, 1};
    const float values[] = {5, 7, 4}, x[] = {1, 2, 3}, a_times_x[] = {26, 0, 8};
    float y[3];
    sparse_multiply(starts, columns, values, x, y, 3);

    int wrong = 0;
    for (int row = 0; row < 3; ++row) wrong += y[row] != kScale * a_times_x[row] + kShift;
    std::printf("%d of %d rows are wrong\n", wrong, 3);
    return wrong == 0 ? 0 : 1;
}
