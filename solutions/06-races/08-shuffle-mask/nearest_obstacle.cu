// Finds the nearest obstacle in one sweep of a robot's laser scanner.
#include <climits>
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
constexpr unsigned kAllLanes = 0xffffffff;

// Each warp finds its own minimum, so that only one lane in 32 needs an atomic.
__global__ void find_minimum(const int* distances, int* nearest, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    // Every lane stays for the shuffles. One with no reading holds a value that cannot win.
    int distance = i < n ? distances[i] : INT_MAX;
    for (int stride = 16; stride > 0; stride /= 2) {
        distance = min(distance, __shfl_down_sync(kAllLanes, distance, stride));
    }
    if (threadIdx.x % 32 == 0) atomicMin(nearest, distance);
}

// Distances are in millimetres.
int nearest_obstacle(const int* distances, int n) {
    int nearest = INT_MAX;
    int *dev_distances = nullptr, *dev_nearest = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_distances, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_nearest, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_distances, distances, n * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_nearest, &nearest, sizeof(int), cudaMemcpyHostToDevice));
    find_minimum<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_distances, dev_nearest, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&nearest, dev_nearest, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_distances));
    CUDA_CHECK(cudaFree(dev_nearest));
    return nearest;
}

int main() {
    bool all_right = true;
    for (int n : {1024, 1000}) {
        std::vector<int> distances(n, 8000);
        distances[n - 3] = 2500;
        const int nearest = nearest_obstacle(distances.data(), n);
        std::printf("%d readings: the nearest is at %d mm, expected 2500\n", n, nearest);
        if (nearest != 2500) all_right = false;
    }
    return all_right ? 0 : 1;
}
