// Lets balls fall for a moment, and then finds the energy of each.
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

constexpr int kBlock = 512;
constexpr float kGravity = 9.81f;
constexpr float kSeconds = 0.5f;

__global__ void fall(float* height, float* speed, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float new_height = 0, new_speed = 0;
    if (i < n) {
        new_speed = speed[i] + kGravity * kSeconds;
        new_height = height[i] - (speed[i] + new_speed) / 2 * kSeconds;
    }
    height[i] = new_height;
    speed[i] = new_speed;
}

__global__ void total_energy(const float* height, const float* speed, const float* mass, float* energy, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) energy[i] = mass[i] * (kGravity * height[i] + speed[i] * speed[i] / 2);
}

// The balls start at rest. `height` is updated.
void drop_balls(float* height, const float* mass, float* energy, int n) {
    const size_t bytes = n * sizeof(float);
    float *dev_height = nullptr, *dev_speed = nullptr, *dev_mass = nullptr, *dev_energy = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_height, bytes));
    CUDA_CHECK(cudaMalloc(&dev_speed, bytes));
    CUDA_CHECK(cudaMalloc(&dev_mass, bytes));
    CUDA_CHECK(cudaMalloc(&dev_energy, bytes));
    CUDA_CHECK(cudaMemcpy(dev_height, height, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_mass, mass, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(dev_speed, 0, bytes));

    const int blocks = (n + kBlock - 1) / kBlock;
    fall<<<blocks, kBlock>>>(dev_height, dev_speed, n);
    total_energy<<<blocks, kBlock>>>(dev_height, dev_speed, dev_mass, dev_energy, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(height, dev_height, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(energy, dev_energy, bytes, cudaMemcpyDeviceToHost));
    for (float* array : {dev_height, dev_speed, dev_mass, dev_energy}) CUDA_CHECK(cudaFree(array));
}

int main() {
    const int n = 21;
    std::vector<float> height(n, 10), mass(n, 2), energy(n);
    drop_balls(height.data(), mass.data(), energy.data(), n);

    int wrong = 0;
    for (float joules : energy) wrong += !(std::fabs(joules - 196.2f) < 0.01f);
    std::printf("ball 0 has %.1f J, expected 196.2; %d of %d energies are wrong\n", energy[0], wrong, n);
    return wrong == 0 ? 0 : 1;
}
