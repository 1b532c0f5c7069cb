// Computes the energy that each moving body would release in a crash.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void half_m_v_squared(const float* mass, const float* speed, float* energy, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) energy[i] = 0.5f * mass[i] * speed[i] * speed[i];
}

void impact_energy(const float* mass, const float* speed, float* energy, int n) {
    const size_t bytes = n * sizeof(float);
    float *dev_mass, *dev_speed, *dev_energy;
    CUDA_CHECK(cudaMalloc(&dev_mass, bytes));
    CUDA_CHECK(cudaMalloc(&dev_speed, bytes));
    CUDA_CHECK(cudaMalloc(&dev_energy, bytes));

    CUDA_CHECK(cudaMemcpy(dev_mass, mass, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_speed, speed, bytes, cudaMemcpyHostToDevice));
    half_m_v_squared<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_mass, dev_speed, dev_energy, n);
    CUDA_CHECK(cudaGetLastError());
    // The destination comes first, whichever way the copy goes.
    CUDA_CHECK(cudaMemcpy(energy, dev_energy, bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_mass));
    CUDA_CHECK(cudaFree(dev_speed));
    CUDA_CHECK(cudaFree(dev_energy));
}

int main() {
    constexpr int kBodies = 3;
    const float mass[kBodies] = {2, 70, 1200};
    const float speed[kBodies] = {3, 10, 30};
    const float expected[kBodies] = {9, 3500, 540000};
    float energy[kBodies] = {};
    impact_energy(mass, speed, energy, kBodies);

    int wrong = 0;
    for (int i = 0; i < kBodies; ++i) {
        std::printf("%g kg at %g m/s has %g J and should have %g J\n", mass[i], speed[i], energy[i], expected[i]);
        if (energy[i] != expected[i]) ++wrong;
    }
    return wrong == 0 ? 0 : 1;
}
