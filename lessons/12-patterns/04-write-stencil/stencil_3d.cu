// One step of a seven-point stencil on a volume.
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

constexpr int kCentre = 4;
constexpr int kSide = 2;

// Write your kernel here.

void relax(const int* grid, int* next, int nx, int ny, int nz) {
    int* dev_grid = device_array(nx * ny * nz, grid);
    int* dev_next = device_array<int>(nx * ny * nz);
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(next, dev_next, nx * ny * nz * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_grid));
    CUDA_CHECK(cudaFree(dev_next));
}

int main() {
    const std::vector<int> grid(27, 1);
    std::vector<int> next(27);
    relax(grid.data(), next.data(), 3, 3, 3);

    int wrong = 0;
    for (int i = 0; i < 27; ++i) wrong += next[i] != (i == 13 ? kCentre + 6 * kSide : 1);
    std::printf("%d of %d cells are wrong\n", wrong, 27);
    return wrong == 0 ? 0 : 1;
}
