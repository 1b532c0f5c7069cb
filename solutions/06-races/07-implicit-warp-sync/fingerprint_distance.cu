// Counts the bits in which each audio fingerprint differs from a query.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kWords = 32;  // A fingerprint has 1024 bits.
constexpr int kWarpsPerBlock = 4;

// One warp for each fingerprint, one lane for each word.
__global__ void count_differences(const unsigned* prints, const unsigned* query, int* distances, int n) {
    __shared__ int table[kWarpsPerBlock][kWords];
    const int lane = threadIdx.x % kWords;
    const int warp = threadIdx.x / kWords;
    const int print = blockIdx.x * kWarpsPerBlock + warp;
    if (print >= n) return;

    int* counts = table[warp];
    counts[lane] = __popc(prints[print * kWords + lane] ^ query[lane]);
    __syncwarp();  // Lanes move together only where they are told to.
    for (int stride = kWords / 2; stride > 0; stride /= 2) {
        if (lane < stride) counts[lane] += counts[lane + stride];
        __syncwarp();
    }
    if (lane == 0) distances[print] = counts[0];
}

void find_distances(const unsigned* prints, const unsigned* query, int* distances, int n) {
    const size_t print_bytes = kWords * sizeof(unsigned);
    unsigned *dev_prints = nullptr, *dev_query = nullptr;
    int* dev_distances = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_prints, n * print_bytes));
    CUDA_CHECK(cudaMalloc(&dev_query, print_bytes));
    CUDA_CHECK(cudaMalloc(&dev_distances, n * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_prints, prints, n * print_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_query, query, print_bytes, cudaMemcpyHostToDevice));
    const int blocks = (n + kWarpsPerBlock - 1) / kWarpsPerBlock;
    count_differences<<<blocks, kWarpsPerBlock * kWords>>>(dev_prints, dev_query, dev_distances, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(distances, dev_distances, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_prints));
    CUDA_CHECK(cudaFree(dev_query));
    CUDA_CHECK(cudaFree(dev_distances));
}

int main() {
    const int n = 100;
    const std::vector<unsigned> prints(n * kWords, 0xff), query(kWords, 0x0f);
    std::vector<int> distances(n);
    find_distances(prints.data(), query.data(), distances.data(), n);

    int wrong = 0;
    for (int distance : distances) wrong += distance != 4 * kWords;
    std::printf("%d of %d distances are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
