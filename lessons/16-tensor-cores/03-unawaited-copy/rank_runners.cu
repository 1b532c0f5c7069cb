// Gives each runner their place in their heat.
#include <cuda_pipeline.h>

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

constexpr int kHeat = 64;

// Each block ranks one heat. The last heat may be short.
__global__ void rank(const int* times, int* places, int n) {
    __shared__ int heat[kHeat];
    const int first = blockIdx.x * kHeat, t = threadIdx.x;
    const int runners = min(kHeat, n - first);
    if (t < runners) __pipeline_memcpy_async(&heat[t], &times[first + t], sizeof(int));
    __pipeline_commit();
    __syncthreads();
    if (t >= runners) return;
    int place = 1;
    for (int other = 0; other < runners; ++other) place += heat[other] < heat[t] ? 1 : 0;
    places[first + t] = place;
}

void rank_in_heats(const int* times, int* places, int n) {
    int* dev_times = device_array(n, times);
    int* dev_places = device_array<int>(n);
    rank<<<(n + kHeat - 1) / kHeat, kHeat>>>(dev_times, dev_places, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(places, dev_places, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_times));
    CUDA_CHECK(cudaFree(dev_places));
}

int main() {
    const int n = 10 * kHeat;
    std::vector<int> times(n), places(n);
    for (int i = 0; i < n; ++i) times[i] = 5000 - i;
    rank_in_heats(times.data(), places.data(), n);
    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += places[i] != kHeat - i % kHeat;
    std::printf("%d of %d places are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
