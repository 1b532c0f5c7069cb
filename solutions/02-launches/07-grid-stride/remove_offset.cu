// Subtracts a sensor's constant offset from a recording of any length.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlocks = 8;
constexpr int kBlockSize = 128;

__global__ void subtract(int* samples, int n, int offset) {
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    // Step over the whole grid, so that each sample belongs to one thread.
    const int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride) samples[i] -= offset;
}

void remove_offset(int* samples, int n, int offset) {
    const size_t bytes = n * sizeof(int);
    int* dev_samples;
    CUDA_CHECK(cudaMalloc(&dev_samples, bytes));
    CUDA_CHECK(cudaMemcpy(dev_samples, samples, bytes, cudaMemcpyHostToDevice));

    subtract<<<kBlocks, kBlockSize>>>(dev_samples, n, offset);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(samples, dev_samples, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_samples));
}

int main() {
    constexpr int kCount = 5000;
    constexpr int kOffset = 512;
    static int samples[kCount];
    for (int i = 0; i < kCount; ++i) samples[i] = kOffset + i % 100;
    remove_offset(samples, kCount, kOffset);

    for (int i = 0; i < kCount; ++i) {
        if (samples[i] != i % 100) {
            std::printf("Sample %d is %d and should be %d\n", i, samples[i], i % 100);
            return 1;
        }
    }
    std::printf("All %d samples are right\n", kCount);
    return 0;
}
