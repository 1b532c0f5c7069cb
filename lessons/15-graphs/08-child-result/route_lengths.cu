// Finds the average leg of each route. Build it with nvcc -rdc=true.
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

constexpr int kBlock = 32;

__global__ void add_legs(const int* legs, int count, int* total) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) atomicAdd(total, legs[i]);
}

__global__ void each_route(const int* starts, const int* legs, int* totals, int* averages, int routes) {
    const int route = blockIdx.x * blockDim.x + threadIdx.x;
    if (route >= routes) return;
    const int count = starts[route + 1] - starts[route];
    add_legs<<<(count + kBlock - 1) / kBlock, kBlock>>>(legs + starts[route], count, totals + route);
    averages[route] = totals[route] / count;
}

void average_legs(const int* starts, const int* legs, int* averages, int routes) {
    int* dev_starts = device_array(routes + 1, starts);
    int* dev_legs = device_array(starts[routes], legs);
    int* dev_totals = device_array<int>(routes);
    int* dev_averages = device_array<int>(routes);
    CUDA_CHECK(cudaMemset(dev_totals, 0, routes * sizeof(int)));
    each_route<<<(routes + kBlock - 1) / kBlock, kBlock>>>(dev_starts, dev_legs, dev_totals, dev_averages, routes);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(averages, dev_averages, routes * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_starts));
    CUDA_CHECK(cudaFree(dev_legs));
    CUDA_CHECK(cudaFree(dev_totals));
    CUDA_CHECK(cudaFree(dev_averages));
}

int main() {
    const int starts[] = {0, 2, 5}, legs[] = {10, 30, 5, 6, 7};
    int averages[2];
    average_legs(starts, legs, averages, 2);
    std::printf("the averages are %d and %d, and should be 20 and 6\n", averages[0], averages[1]);
    return averages[0] == 20 && averages[1] == 6 ? 0 : 1;
}
