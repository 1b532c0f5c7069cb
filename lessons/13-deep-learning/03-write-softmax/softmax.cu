// The softmax of each row of a matrix.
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

constexpr float kTemperature = 2;
constexpr float kTotal = 100;

// Write your kernel here.

void softmax(const float* x, float* y, int rows, int columns) {
    float* dev_x = device_array(rows * columns, x);
    float* dev_y = device_array<float>(rows * columns);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(y, dev_y, rows * columns * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_x));
    CUDA_CHECK(cudaFree(dev_y));
}

int main() {
    const float x[] = {0, kTemperature * std::log(3.0f), 9000, 9000}, shares[] = {0.25f, 0.75f, 0.5f, 0.5f};
    float y[4];
    softmax(x, y, 2, 2);

    int wrong = 0;
    for (int i = 0; i < 4; ++i) wrong += !(std::fabs(y[i] / kTotal - shares[i]) < 1e-5f);
    std::printf("%d of %d results are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
