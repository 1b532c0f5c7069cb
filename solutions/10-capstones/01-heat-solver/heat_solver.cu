// Heat spreads along a rod whose two ends are held at their starting temperatures.
// There are three solvers: on the host, in global memory and in shared memory.
#include <chrono>
#include <cmath>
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

constexpr int kBlock = 512;
constexpr float kRoom = 293;  // Temperatures are in kelvin.

int blocks_for(int n) { return (n + kBlock - 1) / kBlock; }

float* allocate(int n) {
    float* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(float)));
    return array;
}

float* upload(const float* values, int n) {
    float* array = allocate(n);
    CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(float), cudaMemcpyHostToDevice));
    return array;
}

void download(float* values, const float* array, int n) {
    CUDA_CHECK(cudaMemcpy(values, array, n * sizeof(float), cudaMemcpyDeviceToHost));
}

// The seconds that one step covers. The rate of a step is diffusivity * seconds / spacing^2.
float pick_time_step(float spacing, float diffusivity) {
    return 0.25f * spacing * spacing / diffusivity;  // A rate above 0.5 is unstable.
}

__host__ __device__ float updated(float left, float middle, float right, float rate) {
    return middle + rate * (left - 2 * middle + right);
}

__global__ void warm_middle(float* position, float* rod, int n, float rise) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = 0, temperature = 0;
    if (i < n) {
        x = float(i) / (n - 1);
        temperature = kRoom + rise * (1 - fabsf(2 * x - 1));
        // The stores need the guard too.
        position[i] = x;
        rod[i] = temperature;
    }
}

// A rod of one metre and at least two points, `rise` kelvin warmer in the middle than at the ends.
void make_rod(float* position, float* rod, int n, float rise) {
    float* dev_position = allocate(n);
    float* dev_rod = allocate(n);
    warm_middle<<<blocks_for(n), kBlock>>>(dev_position, dev_rod, n, rise);
    CUDA_CHECK(cudaGetLastError());
    download(position, dev_position, n);
    download(rod, dev_rod, n);
    CUDA_CHECK(cudaFree(dev_position));
    CUDA_CHECK(cudaFree(dev_rod));
}

void solve_on_host(float* rod, int n, int steps, float rate) {
    for (int step = 0; step < steps; ++step) {
        const std::vector<float> old(rod, rod + n);
        for (int i = 1; i < n - 1; ++i) rod[i] = updated(old[i - 1], old[i], old[i + 1], rate);
    }
}

__global__ void step_global(const float* rod, float* next, int n, float rate) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    next[i] = i == 0 || i == n - 1 ? rod[i] : updated(rod[i - 1], rod[i], rod[i + 1], rate);
}

void solve_global(float* rod, int n, int steps, float rate) {
    float* dev_rod = upload(rod, n);
    float* dev_next = allocate(n);
    for (int step = 0; step < steps; ++step) {
        step_global<<<blocks_for(n), kBlock>>>(dev_rod, dev_next, n, rate);
        CUDA_CHECK(cudaGetLastError());
        std::swap(dev_rod, dev_next);  // A step never writes the array that it reads.
    }
    download(rod, dev_rod, n);
    CUDA_CHECK(cudaFree(dev_rod));
    CUDA_CHECK(cudaFree(dev_next));
}

__global__ void step_shared(const float* rod, float* next, int n, float rate) {
    __shared__ float tile[kBlock + 2];
    const int i = blockIdx.x * kBlock + threadIdx.x;
    const int cell = threadIdx.x + 1;
    tile[cell] = rod[min(i, n - 1)];
    if (threadIdx.x == 0) tile[0] = rod[max(i - 1, 0)];
    if (threadIdx.x == kBlock - 1) tile[kBlock + 1] = rod[min(i + 1, n - 1)];  // The cell after its own.
    __syncthreads();
    if (i >= n) return;
    // The ends are held, as on the host.
    next[i] = i == 0 || i == n - 1 ? tile[cell] : updated(tile[cell - 1], tile[cell], tile[cell + 1], rate);
}

// Afterwards `dev_rod` points to the result.
void launch_shared_steps(float*& dev_rod, float*& dev_spare, int n, int steps, float rate) {
    for (int step = 0; step < steps; ++step) {
        step_shared<<<blocks_for(n), kBlock>>>(dev_rod, dev_spare, n, rate);
        CUDA_CHECK(cudaGetLastError());
        std::swap(dev_rod, dev_spare);
    }
}

void solve_shared(float* rod, int n, int steps, float rate) {
    float* dev_rod = upload(rod, n);
    float* dev_spare = allocate(n);
    launch_shared_steps(dev_rod, dev_spare, n, steps, rate);
    download(rod, dev_rod, n);
    CUDA_CHECK(cudaFree(dev_rod));
    CUDA_CHECK(cudaFree(dev_spare));
}

__global__ void temperature_drop(const float* rod, float* flow, int gaps) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < gaps) flow[i] = rod[i] - rod[i + 1];
}

// The flow of heat across each of the n - 1 gaps, as the drop in temperature.
void heat_flow(const float* rod, float* flow, int n) {
    float* dev_rod = upload(rod, n);
    float* dev_flow = allocate(n - 1);
    temperature_drop<<<blocks_for(n - 1), kBlock>>>(dev_rod, dev_flow, n - 1);
    CUDA_CHECK(cudaGetLastError());
    download(flow, dev_flow, n - 1);
    CUDA_CHECK(cudaFree(dev_flow));
    CUDA_CHECK(cudaFree(dev_rod));  // Once, and checked.
}

// The milliseconds that the shared version's steps take, without any copies.
double time_steps(const float* rod, int n, int steps, float rate) {
    float* dev_rod = upload(rod, n);
    float* dev_spare = allocate(n);
    const auto start = std::chrono::steady_clock::now();
    launch_shared_steps(dev_rod, dev_spare, n, steps, rate);
    CUDA_CHECK(cudaDeviceSynchronize());  // The steps were only queued.
    const double milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    CUDA_CHECK(cudaFree(dev_rod));
    CUDA_CHECK(cudaFree(dev_spare));
    return milliseconds;
}

// The largest relative error, or NaN if there is one. No expected value is zero.
float worst_error(const float* got, const float* expected, int n) {
    float worst = 0;
    for (int i = 0; i < n; ++i) {
        const float error = std::fabs((got[i] - expected[i]) / expected[i]);  // Too low is wrong too.
        if (error > worst || std::isnan(error)) worst = error;
    }
    return worst;
}

bool try_rod(int n, int steps) {
    const float diffusivity = 1.1e-4f;  // Copper, in square metres a second.
    const float spacing = 1.0f / (n - 1);
    const float rate = diffusivity * pick_time_step(spacing, diffusivity) / (spacing * spacing);
    std::vector<float> position(n), start(n), flow(n - 1);
    make_rod(position.data(), start.data(), n, 100);

    std::vector<float> on_host = start, in_global = start, in_shared = start;
    solve_on_host(on_host.data(), n, steps, rate);
    solve_global(in_global.data(), n, steps, rate);
    solve_shared(in_shared.data(), n, steps, rate);
    const float global_error = worst_error(in_global.data(), on_host.data(), n);
    const float shared_error = worst_error(in_shared.data(), on_host.data(), n);
    const double milliseconds = time_steps(start.data(), n, steps, rate);
    heat_flow(on_host.data(), flow.data(), n);

    const float middle = on_host[n / 2];
    std::printf("%d points, %d steps at rate %.2f (%.3f ms)\n", n, steps, rate, milliseconds);
    std::printf("  host: %g K at %.2f m, expected 293 to 393; flow at the end %g\n", middle, position[n / 2],
                flow.back());
    std::printf("  error: global %g, shared %g, expected under 1e-05\n", global_error, shared_error);
    std::fflush(stdout);
    return middle > kRoom && middle < kRoom + 100 && global_error < 1e-5f && shared_error < 1e-5f;
}

int main() {
    const bool short_rod = try_rod(21, 20);
    const bool long_rod = try_rod(1025, 20);
    return short_rod && long_rod ? 0 : 1;
}
