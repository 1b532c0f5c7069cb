// Counts the bases A, C, G and T in each window of a DNA sequence.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 64;
constexpr int kWindow = 1000;

__device__ int base_number(char letter) { return letter == 'A' ? 0 : letter == 'C' ? 1 : letter == 'G' ? 2 : 3; }

// One block for each window. Each thread counts in a column of its own.
__global__ void count_window(const char* dna, int* counts, int n) {
    __shared__ int tally[4][kBlock];
    const int t = threadIdx.x;
    // Shared memory starts with junk. Only this thread counts in this column, so no barrier is needed yet.
    for (int base = 0; base < 4; ++base) tally[base][t] = 0;
    const int first = blockIdx.x * kWindow;
    for (int i = first + t; i < min(first + kWindow, n); i += kBlock) tally[base_number(dna[i])][t] += 1;
    __syncthreads();
    if (t < 4) {
        int total = 0;
        for (int column = 0; column < kBlock; ++column) total += tally[t][column];
        counts[blockIdx.x * 4 + t] = total;
    }
}

// `counts` receives four numbers for each window.
void count_bases(const char* dna, int* counts, int n) {
    const int windows = (n + kWindow - 1) / kWindow;
    const size_t count_bytes = sizeof(int) * 4 * windows;
    char* dev_dna = nullptr;
    int* dev_counts = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_dna, n));
    CUDA_CHECK(cudaMalloc(&dev_counts, count_bytes));
    CUDA_CHECK(cudaMemcpy(dev_dna, dna, n, cudaMemcpyHostToDevice));
    count_window<<<windows, kBlock>>>(dev_dna, dev_counts, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(counts, dev_counts, count_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_dna));
    CUDA_CHECK(cudaFree(dev_counts));
}

int main() {
    const int windows = 200, n = windows * kWindow;
    std::vector<char> dna(n);
    for (int i = 0; i < n; ++i) dna[i] = "ACGT"[i % 4];

    bool all_right = true;
    for (int attempt = 1; attempt <= 2; ++attempt) {
        std::vector<int> counts(4 * windows);
        count_bases(dna.data(), counts.data(), n);
        long long total = 0;
        for (int count : counts) total += count;
        std::printf("count %d: %lld bases, expected %d\n", attempt, total, n);
        if (total != n) all_right = false;
    }
    return all_right ? 0 : 1;
}
