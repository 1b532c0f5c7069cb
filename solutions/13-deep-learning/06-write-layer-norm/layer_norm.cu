// The layer norm of each row of a matrix.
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

constexpr float kEpsilon = 1e-5f;
constexpr float kGain = 2;
constexpr float kShift = 3;

constexpr int kWarp = 32;

__device__ float warp_sum(float value) {
    for (int stride = kWarp / 2; stride > 0; stride /= 2) value += __shfl_xor_sync(0xffffffff, value, stride);
    return value;
}

__global__ void normalise_rows(const float* x, const float* weight, float* y, int columns) {
    x += blockIdx.x * columns;
    y += blockIdx.x * columns;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < columns; i += kWarp) sum += x[i];
    const float mean = warp_sum(sum) / columns;
    for (int i = threadIdx.x; i < columns; i += kWarp) {
        const float difference = x[i] - mean;
        squares += difference * difference;
    }
    const float scale = kGain * rsqrtf(warp_sum(squares) / columns + kEpsilon);
    for (int i = threadIdx.x; i < columns; i += kWarp) y[i] = weight[i] * (x[i] - mean) * scale + kShift;
}

void layer_norm(const float* x, const float* weight, float* y, int rows, int columns) {
    float* dev_x = device_array(rows * columns, x);
    float* dev_weight = device_array(columns, weight);
    float* dev_y = device_array<float>(rows * columns);
    normalise_rows<<<rows, kWarp>>>(dev_x, dev_weight, dev_y, columns);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(y, dev_y, rows * columns * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_x));
    CUDA_CHECK(cudaFree(dev_weight));
    CUDA_CHECK(cudaFree(dev_y));
}

int main() {
    const float x[] = {10, 30, 5004, 4996}, weight[] = {1, 2}, expected[] = {-1, 2, 1, -2};
    float y[4];
    layer_norm(x, weight, y, 2, 2);

    int wrong = 0;
    for (int i = 0; i < 4; ++i) wrong += !(std::fabs((y[i] - kShift) / kGain - expected[i]) < 1e-3f);
    std::printf("%d of %d results are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
