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

constexpr int kTile = 16;
constexpr int kInner = kTile - 2;  // The threads at a block's rim only load the halo.

__global__ void sweep(const int* grid, int* next, int nx, int ny, int nz) {
    __shared__ int layer[kTile][kTile];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int x = blockIdx.x * kInner + tx - 1, y = blockIdx.y * kInner + ty - 1;
    const bool exists = x >= 0 && x < nx && y >= 0 && y < ny;
    const bool stores = exists && tx >= 1 && tx <= kInner && ty >= 1 && ty <= kInner;
    const bool is_on_side = x == 0 || x == nx - 1 || y == 0 || y == ny - 1;
    int before = 0, here = exists ? grid[y * nx + x] : 0;
    for (int z = 0; z < nz; ++z) {
        const int i = (z * ny + y) * nx + x;
        const int after = exists && z + 1 < nz ? grid[i + nx * ny] : 0;
        layer[ty][tx] = here;
        __syncthreads();
        if (stores) {
            const int around = layer[ty][tx - 1] + layer[ty][tx + 1] + layer[ty - 1][tx] + layer[ty + 1][tx];
            next[i] = is_on_side || z == 0 || z == nz - 1 ? here : kCentre * here + kSide * (around + before + after);
        }
        __syncthreads();  // The tile is about to be refilled.
        before = here;
        here = after;
    }
}

void relax(const int* grid, int* next, int nx, int ny, int nz) {
    int* dev_grid = device_array(nx * ny * nz, grid);
    int* dev_next = device_array<int>(nx * ny * nz);
    const dim3 blocks((nx + kInner - 1) / kInner, (ny + kInner - 1) / kInner);
    sweep<<<blocks, dim3(kTile, kTile)>>>(dev_grid, dev_next, nx, ny, nz);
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
