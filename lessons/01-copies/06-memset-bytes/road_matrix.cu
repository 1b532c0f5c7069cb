// Turns a list of one-way roads into a table of distances between towns.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 128;

// A road is three ints: from, to, kilometres. No two roads have the same start and end.
__global__ void enter_roads(const int* roads, int count, int* matrix, int towns) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) matrix[roads[3 * i] * towns + roads[3 * i + 1]] = roads[3 * i + 2];
}

void build_matrix(const int* roads, int count, int* matrix, int towns, int no_road) {
    const int cells = towns * towns;
    int *dev_roads, *dev_matrix;
    CUDA_CHECK(cudaMalloc(&dev_roads, 3 * count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_matrix, cells * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_roads, roads, 3 * count * sizeof(int), cudaMemcpyHostToDevice));

    CUDA_CHECK(cudaMemset(dev_matrix, no_road, cells * sizeof(int)));
    enter_roads<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_roads, count, dev_matrix, towns);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(matrix, dev_matrix, cells * sizeof(int), cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_roads));
    CUDA_CHECK(cudaFree(dev_matrix));
}

int main() {
    constexpr int kTowns = 3;
    constexpr int kFar = 9999;
    const int roads[] = {0, 1, 12, 1, 2, 30, 2, 0, 25};
    const int expected[kTowns * kTowns] = {kFar, 12, kFar, kFar, kFar, 30, 25, kFar, kFar};
    int matrix[kTowns * kTowns] = {};
    build_matrix(roads, 3, matrix, kTowns, kFar);

    int wrong = 0;
    for (int i = 0; i < kTowns * kTowns; ++i) {
        std::printf("%11d%s", matrix[i], i % kTowns == kTowns - 1 ? "\n" : "");
        if (matrix[i] != expected[i]) ++wrong;
    }
    std::printf("%d cells are wrong; those with no road should be %d\n", wrong, kFar);
    return wrong == 0 ? 0 : 1;
}
