// Simulates ink spreading along a tube of water with closed ends.
#include <algorithm>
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

constexpr int kBlock = 128;
constexpr float kRate = 0.25f;

__global__ void spread(const float* ink, float* next, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float left = ink[max(i - 1, 0)];
    const float right = ink[min(i + 1, n - 1)];
    next[i] = ink[i] + kRate * (left - 2 * ink[i] + right);
}

void diffuse(float* ink, int n, int steps) {
    const size_t bytes = n * sizeof(float);
    float *dev_ink = nullptr, *dev_next = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_ink, bytes));
    CUDA_CHECK(cudaMalloc(&dev_next, bytes));
    CUDA_CHECK(cudaMemcpy(dev_ink, ink, bytes, cudaMemcpyHostToDevice));
    for (int step = 0; step < steps; ++step) {
        spread<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_ink, dev_next, n);
        CUDA_CHECK(cudaGetLastError());
        std::swap(dev_ink, dev_next);  // A step never writes the array that it reads.
    }
    CUDA_CHECK(cudaMemcpy(ink, dev_ink, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_ink));
    CUDA_CHECK(cudaFree(dev_next));
}

int main() {
    const int n = 400000, steps = 3;
    std::vector<float> ink(n);
    for (int i = 0; i < n; i += 4) ink[i] = 1;
    std::vector<float> expected = ink;
    for (int step = 0; step < steps; ++step) {
        const std::vector<float> old = expected;
        for (int i = 0; i < n; ++i) {
            expected[i] += kRate * (old[std::max(i - 1, 0)] - 2 * old[i] + old[std::min(i + 1, n - 1)]);
        }
    }
    diffuse(ink.data(), n, steps);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += !(std::fabs(ink[i] - expected[i]) < 1e-5f);
    std::printf("%d of %d cells are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
