// Moves particles along a line for one time step.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void advance(float* position, const float* velocity, int n, float seconds) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) position[i] += velocity[i] * seconds;
}

void drift(float* position, const float* velocity, int n, float seconds) {
    const size_t bytes = n * sizeof(float);
    float *dev_position, *dev_velocity;
    CUDA_CHECK(cudaMalloc(&dev_position, bytes));
    CUDA_CHECK(cudaMalloc(&dev_velocity, bytes));
    CUDA_CHECK(cudaMemcpy(dev_position, position, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_velocity, velocity, bytes, cudaMemcpyHostToDevice));

    const int blocks = n / kBlockSize;
    advance<<<blocks, kBlockSize>>>(dev_position, dev_velocity, n, seconds);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(position, dev_position, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_position));
    CUDA_CHECK(cudaFree(dev_velocity));
}

int main() {
    constexpr int kParticles = 1000;
    float position[kParticles], velocity[kParticles];
    for (int i = 0; i < kParticles; ++i) {
        position[i] = i;
        velocity[i] = 4;
    }
    drift(position, velocity, kParticles, 0.5f);

    int wrong = 0;
    for (int i = 0; i < kParticles; ++i) {
        if (position[i] != i + 2) ++wrong;
    }
    std::printf("%d of %d particles are in the wrong place\n", wrong, kParticles);
    return wrong == 0 ? 0 : 1;
}
