// Lets ink spread round a ring of cells.
#include <cstdio>
#include <cstdlib>
#include <utility>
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

constexpr int kBlock = 256;

__global__ void diffuse(const float* ink, float* next, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) next[i] = 0.5f * ink[i] + 0.25f * (ink[(i + n - 1) % n] + ink[(i + 1) % n]);
}

void spread_ink(float* ink, int n, int steps) {
    float* dev_ink = device_array(n, ink);
    for (int step = 0; step < steps; ++step) {
        float* dev_next = device_array<float>(n);
        diffuse<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_ink, dev_next, n);
        CUDA_CHECK(cudaGetLastError());
        std::swap(dev_ink, dev_next);
        CUDA_CHECK(cudaFree(dev_next));
    }
    CUDA_CHECK(cudaMemcpy(ink, dev_ink, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_ink));
}

int main() {
    const int n = 1000;
    std::vector<float> ink(n);
    ink[n / 2] = 1;
    spread_ink(ink.data(), n, 100);

    double total = 0;
    for (float cell : ink) total += cell;
    std::printf("the middle holds %.4f of %.4f, and should hold 0.0563 of 1\n", ink[n / 2], total);
    return ink[n / 2] > 0.056f && ink[n / 2] < 0.057f ? 0 : 1;
}
