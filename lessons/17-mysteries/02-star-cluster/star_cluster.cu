// Follows a flat cluster of stars under its own gravity.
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

constexpr int kBlock = 64;
constexpr float kGravity = 5;
constexpr float kSoftening = 2;  // Keeps the pull finite when two stars meet.

struct Vector {
    float x, y;
};

struct Star {
    Vector place;
    float mass;
};

__host__ __device__ Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
__host__ __device__ Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
__host__ __device__ Vector operator*(float scale, Vector a) { return {scale * a.x, scale * a.y}; }
__host__ __device__ float squared_length(Vector a) { return a.x * a.x + a.y * a.y; }

// Masses are in suns.
__host__ __device__ Star star_at(float x, float y, float mass = 1) { return {{x, y}, mass}; }

// A star does not pull itself, since its offset from itself is zero.
__device__ Vector pull_on(Vector place, Star other) {
    const Vector offset = other.place - place;
    const float inverse = rsqrtf(squared_length(offset) + kSoftening);
    return kGravity * other.mass * inverse * inverse * inverse * offset;
}

__device__ Star star_or_padding(const Star* stars, int i, int n) { return i < n ? stars[i] : star_at(0, 0); }

__global__ void find_pulls(const Star* stars, Vector* pulls, int n) {
    __shared__ Star tile[kBlock];
    const int t = threadIdx.x, i = blockIdx.x * kBlock + t;
    const Vector place = star_or_padding(stars, i, n).place;
    Vector pull{0, 0};
    for (int first = 0; first < n; first += kBlock) {
        tile[t] = star_or_padding(stars, first + t, n);
        __syncthreads();
        for (int k = 0; k < kBlock; ++k) pull = pull + pull_on(place, tile[k]);
        __syncthreads();
    }
    if (i < n) pulls[i] = pull;
}

__global__ void kick(Vector* velocities, const Vector* pulls, int n, float dt) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) velocities[i] = velocities[i] + dt * pulls[i];
}

__global__ void drift(Star* stars, const Vector* velocities, int n, float dt) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) stars[i].place = stars[i].place + dt * velocities[i];
}

void simulate(Star* stars, Vector* velocities, int n, int steps, float dt) {
    Star* dev_stars = device_array(n, stars);
    Vector* dev_velocities = device_array(n, velocities);
    Vector* dev_pulls = device_array<Vector>(n);
    const int blocks = (n + kBlock - 1) / kBlock;
    for (int step = 0; step < steps; ++step) {
        find_pulls<<<blocks, kBlock>>>(dev_stars, dev_pulls, n);
        kick<<<blocks, kBlock>>>(dev_velocities, dev_pulls, n, dt);
        drift<<<blocks, kBlock>>>(dev_stars, dev_velocities, n, dt);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaMemcpy(stars, dev_stars, n * sizeof(Star), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(velocities, dev_velocities, n * sizeof(Vector), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_stars));
    CUDA_CHECK(cudaFree(dev_velocities));
    CUDA_CHECK(cudaFree(dev_pulls));
}

// A spiral of stars like the sun, away from the origin.
std::vector<Star> make_cluster(int n) {
    std::vector<Star> stars;
    for (int i = 0; i < n; ++i) {
        const float radius = std::sqrt(i + 1.0f), angle = 2.4f * i;
        stars.push_back(star_at(30 + radius * std::cos(angle), radius * std::sin(angle)));
    }
    return stars;
}

// The stars pull each other equally, so a cluster that starts at rest has no momentum, ever.
bool stays_put(int n) {
    std::vector<Star> stars = make_cluster(n);
    std::vector<Vector> velocities(n);
    simulate(stars.data(), velocities.data(), n, 10, 0.01f);

    Vector momentum{0, 0};
    float motion = 0;
    for (int i = 0; i < n; ++i) {
        momentum = momentum + stars[i].mass * velocities[i];
        motion += stars[i].mass * std::sqrt(squared_length(velocities[i]));
    }
    const float share = std::sqrt(squared_length(momentum)) / motion;
    std::printf("%d stars: %.2f%% of the motion is that of the whole cluster\n", n, 100 * share);
    return share < 1e-3f;
}

int main() {
    int wrong = 0;
    for (int n : {64, 100, 128}) wrong += !stays_put(n);
    std::printf("%d of %d clusters are wrong\n", wrong, 3);
    return wrong == 0 ? 0 : 1;
}
