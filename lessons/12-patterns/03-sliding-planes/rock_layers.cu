// Finds how sharply the density of rock changes with depth, in a survey that is stored layer by layer.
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

// A layer has `area` cells, and there are at least two layers.
__global__ void walk_down(const int* density, int* bend, int area, int layers) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= area) return;
    int above = density[i], here = density[area + i];
    for (int layer = 1; layer < layers - 1; ++layer) {
        const int below = density[(layer + 1) * area + i];
        bend[layer * area + i] = above - 2 * here + below;
        here = below;
        above = here;
    }
    bend[i] = 0;
    bend[(layers - 1) * area + i] = 0;
}

void vertical_bend(const int* density, int* bend, int area, int layers) {
    int* dev_density = device_array(area * layers, density);
    int* dev_bend = device_array<int>(area * layers);
    walk_down<<<(area + kBlock - 1) / kBlock, kBlock>>>(dev_density, dev_bend, area, layers);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(bend, dev_bend, area * layers * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_density));
    CUDA_CHECK(cudaFree(dev_bend));
}

int main() {
    const int area = 100, layers = 8, n = area * layers;
    std::vector<int> density(n), bend(n);
    for (int i = 0; i < n; ++i) density[i] = 2000 + 30 * (i / area);
    vertical_bend(density.data(), bend.data(), area, layers);

    int wrong = 0;
    for (int value : bend) wrong += value != 0;
    std::printf("%d of %d cells are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
