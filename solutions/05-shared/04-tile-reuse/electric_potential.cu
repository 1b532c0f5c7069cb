// Finds the electric potential at each of a set of point charges.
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
constexpr float kSoftening = 0.01f;  // Keeps the potential finite at distance zero.

struct Particle {
    float x, y, charge;
};

__global__ void sum_potentials(const Particle* particles, float* potential, int n) {
    __shared__ Particle tile[kBlock];
    const int t = threadIdx.x;
    const int i = blockIdx.x * kBlock + t;
    const Particle self = particles[min(i, n - 1)];
    float sum = 0;
    for (int first = 0; first < n; first += kBlock) {
        if (first + t < n) tile[t] = particles[first + t];
        __syncthreads();
        for (int k = 0; k < min(kBlock, n - first); ++k) {
            const float dx = tile[k].x - self.x, dy = tile[k].y - self.y;
            sum += tile[k].charge / sqrtf(dx * dx + dy * dy + kSoftening);
        }
        __syncthreads();  // Everyone has finished with this tile before anyone loads the next.
    }
    if (i < n) potential[i] = sum;
}

void find_potentials(const Particle* particles, float* potential, int n) {
    Particle* dev_particles = nullptr;
    float* dev_potential = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_particles, n * sizeof(Particle)));
    CUDA_CHECK(cudaMalloc(&dev_potential, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(dev_particles, particles, n * sizeof(Particle), cudaMemcpyHostToDevice));
    sum_potentials<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_particles, dev_potential, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(potential, dev_potential, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_particles));
    CUDA_CHECK(cudaFree(dev_potential));
}

int main() {
    const int n = 2000;
    std::vector<Particle> particles(n);
    for (int i = 0; i < n; ++i) particles[i] = {float(i % 50), float(i / 50), float(1 + i % 7)};
    std::vector<float> potential(n);
    find_potentials(particles.data(), potential.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) {
        double expected = 0;
        for (const Particle& other : particles) {
            const double dx = other.x - particles[i].x, dy = other.y - particles[i].y;
            expected += other.charge / std::sqrt(dx * dx + dy * dy + kSoftening);
        }
        wrong += !(std::fabs(potential[i] - expected) <= 1e-4 * expected);
    }
    std::printf("%d of %d potentials are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
