// Finds the grandparent of every node in a forest of trees.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr unsigned kNobody = 0xFFFFFFFF;
constexpr int kBlockSize = 128;

__global__ void climb_twice(const unsigned* parent, unsigned* grandparent, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const unsigned above = parent[i];
    grandparent[i] = parent[above];
}

void find_grandparents(const unsigned* parent, unsigned* grandparent, int n) {
    const size_t bytes = n * sizeof(unsigned);
    unsigned *dev_parent, *dev_grandparent;
    CUDA_CHECK(cudaMalloc(&dev_parent, bytes));
    CUDA_CHECK(cudaMalloc(&dev_grandparent, bytes));
    CUDA_CHECK(cudaMemcpy(dev_parent, parent, bytes, cudaMemcpyHostToDevice));

    climb_twice<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_parent, dev_grandparent, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(grandparent, dev_grandparent, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_parent));
    CUDA_CHECK(cudaFree(dev_grandparent));
}

int main() {
    constexpr int kNodes = 6;
    const unsigned parent[kNodes] = {kNobody, 0, 0, 1, 2, 4};
    const unsigned expected[kNodes] = {kNobody, kNobody, kNobody, 0, 0, 2};
    unsigned grandparent[kNodes] = {};
    find_grandparents(parent, grandparent, kNodes);

    int wrong = 0;
    for (int i = 0; i < kNodes; ++i) {
        if (grandparent[i] != expected[i]) ++wrong;
    }
    std::printf("%d of %d grandparents are wrong\n", wrong, kNodes);
    return wrong == 0 ? 0 : 1;
}
