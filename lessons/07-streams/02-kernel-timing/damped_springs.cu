// Simulates damped springs, and reports how long the kernel took.
#include <chrono>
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
constexpr float kTimeStep = 0.01f;
constexpr float kDamping = 0.001f;

__global__ void oscillate(float* position, int n, int steps) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = position[i], speed = 0;
    for (int step = 0; step < steps; ++step) {
        speed -= (x + kDamping * speed) * kTimeStep;
        x += speed * kTimeStep;
    }
    position[i] = x;
}

// Returns the milliseconds that the kernel took, without the copies.
double simulate(float* position, int n, int steps) {
    const size_t bytes = n * sizeof(float);
    float* dev_position = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_position, bytes));
    CUDA_CHECK(cudaMemcpy(dev_position, position, bytes, cudaMemcpyHostToDevice));

    const auto start = std::chrono::steady_clock::now();
    oscillate<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_position, n, steps);
    CUDA_CHECK(cudaGetLastError());
    const auto stop = std::chrono::steady_clock::now();

    CUDA_CHECK(cudaMemcpy(position, dev_position, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_position));
    return std::chrono::duration<double, std::milli>(stop - start).count();
}

int main() {
    const int n = 32;
    std::vector<float> position(n, 1);
    simulate(position.data(), n, 1);  // The first launch also loads the kernel.
    // Other programs on the GPU can only add time, so the best of several tries is the truest.
    double brief = simulate(position.data(), n, 1000);
    for (int repeat = 0; repeat < 10; ++repeat) brief = fmin(brief, simulate(position.data(), n, 1000));
    const double lengthy = simulate(position.data(), n, 1000000);
    std::printf("1000 steps: %.3f ms\n1000000 steps: %.3f ms\n", brief, lengthy);
    if (lengthy > 20 * brief) return 0;
    std::printf("a thousand times the work cannot be that quick\n");
    return 1;
}
