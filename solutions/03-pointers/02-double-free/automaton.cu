// Runs the cellular automaton "rule 90" on a ring: a cell lives if exactly one neighbour did.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 128;

__global__ void next_generation(const unsigned char* before, unsigned char* after, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) after[i] = before[(i + n - 1) % n] ^ before[(i + 1) % n];
}

void evolve(unsigned char* cells, int n, int generations) {
    unsigned char *dev_even, *dev_odd;
    CUDA_CHECK(cudaMalloc(&dev_even, n));
    CUDA_CHECK(cudaMalloc(&dev_odd, n));
    CUDA_CHECK(cudaMemcpy(dev_even, cells, n, cudaMemcpyHostToDevice));

    unsigned char* dev_newest = dev_even;
    for (int generation = 1; generation <= generations; ++generation) {
        unsigned char* dev_target = generation % 2 == 0 ? dev_even : dev_odd;
        next_generation<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_newest, dev_target, n);
        CUDA_CHECK(cudaGetLastError());
        dev_newest = dev_target;
    }
    CUDA_CHECK(cudaMemcpy(cells, dev_newest, n, cudaMemcpyDeviceToHost));

    // Two allocations, two frees: dev_newest is only another name for one of them.
    CUDA_CHECK(cudaFree(dev_even));
    CUDA_CHECK(cudaFree(dev_odd));
}

int main() {
    constexpr int kCells = 15;
    const char expected[] = "#.#.#.#.#.#.#.#";
    unsigned char cells[kCells] = {};
    cells[kCells / 2] = 1;
    evolve(cells, kCells, 7);

    int wrong = 0;
    for (int i = 0; i < kCells; ++i) {
        const char shown = cells[i] ? '#' : '.';
        std::putchar(shown);
        if (shown != expected[i]) ++wrong;
    }
    std::printf("\n%d of %d cells are wrong\n", wrong, kCells);
    return wrong == 0 ? 0 : 1;
}
