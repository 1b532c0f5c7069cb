// Transposes a matrix, and scales and shifts its elements on the way.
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

constexpr int kScale = 2;
constexpr int kShift = 7;

// Write your kernel here.

void transpose(const int* in, int* out, int rows, int columns) {
    int* dev_in = device_array(rows * columns, in);
    int* dev_out = device_array<int>(rows * columns);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, dev_out, rows * columns * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_in));
    CUDA_CHECK(cudaFree(dev_out));
}

int main() {
    const int rows = 50, columns = 70, n = rows * columns;
    std::vector<int> in(n), out(n);
    for (int i = 0; i < n; ++i) in[i] = i;
    transpose(in.data(), out.data(), rows, columns);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += out[i] != kScale * (i % rows * columns + i / rows) + kShift;
    std::printf("%d of %d elements are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
