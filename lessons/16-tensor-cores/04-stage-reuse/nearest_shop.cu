// Finds how far each house on a road is from its nearest shop.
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

constexpr int kBlock = 64;

__device__ void start_copy(int* stage, const int* shops, int first, int shop_count) {
    const int t = threadIdx.x;
    if (first + t < shop_count) __pipeline_memcpy_async(&stage[t], &shops[first + t], sizeof(int));
    __pipeline_commit();
}

// While the block searches one stage, the next shops arrive in the other.
__global__ void search(const int* houses, const int* shops, int* distances, int n, int shop_count) {
    __shared__ int stages[2][kBlock];
    const int i = blockIdx.x * kBlock + threadIdx.x;
    const int house = i < n ? houses[i] : 0;
    int nearest = 1 << 30;
    start_copy(stages[0], shops, 0, shop_count);
    for (int first = 0, stage = 0; first < shop_count; first += kBlock, stage ^= 1) {
        start_copy(stages[stage ^ 1], shops, first + kBlock, shop_count);
        __pipeline_wait_prior(1);
        __syncthreads();
        const int count = min(kBlock, shop_count - first);
        for (int k = 0; k < count; ++k) nearest = min(nearest, abs(stages[stage][k] - house));
    }
    if (i < n) distances[i] = nearest;
}

void nearest_shops(const int* houses, const int* shops, int* distances, int n, int shop_count) {
    int* dev_houses = device_array(n, houses);
    int* dev_shops = device_array(shop_count, shops);
    int* dev_distances = device_array<int>(n);
    search<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_houses, dev_shops, dev_distances, n, shop_count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(distances, dev_distances, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_houses));
    CUDA_CHECK(cudaFree(dev_shops));
    CUDA_CHECK(cudaFree(dev_distances));
}

int main() {
    const int n = 500;
    std::vector<int> houses(n), shops(n), distances(n);
    for (int i = 0; i < n; ++i) houses[i] = 100 * i + 7, shops[i] = 100 * i;
    nearest_shops(houses.data(), shops.data(), distances.data(), n, n);
    int wrong = 0;
    for (int distance : distances) wrong += distance != 7;
    std::printf("%d of %d distances are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
