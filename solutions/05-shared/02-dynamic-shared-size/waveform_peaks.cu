// Finds the peak of each 256 samples, to draw the outline of a recording.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 256;

__global__ void block_peaks(const float* samples, float* peaks, int n) {
    extern __shared__ float level[];
    const int t = threadIdx.x;
    const int i = blockIdx.x * kBlock + t;
    level[t] = i < n ? fabsf(samples[i]) : 0.0f;
    __syncthreads();
    for (int stride = kBlock / 2; stride > 0; stride /= 2) {
        if (t < stride) level[t] = fmaxf(level[t], level[t + stride]);
        __syncthreads();
    }
    if (t == 0) peaks[blockIdx.x] = level[0];
}

void find_peaks(const float* samples, float* peaks, int n) {
    const int blocks = (n + kBlock - 1) / kBlock;
    float *dev_samples = nullptr, *dev_peaks = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_samples, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&dev_peaks, blocks * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(dev_samples, samples, n * sizeof(float), cudaMemcpyHostToDevice));
    const size_t shared_bytes = kBlock * sizeof(float);  // Each block gets this much.
    block_peaks<<<blocks, kBlock, shared_bytes>>>(dev_samples, dev_peaks, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(peaks, dev_peaks, blocks * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_samples));
    CUDA_CHECK(cudaFree(dev_peaks));
}

int main() {
    for (int n : {4096, 96000}) {
        std::vector<float> samples(n, 0.25f), peaks(n / kBlock);
        samples[n - 1] = -0.75f;
        find_peaks(samples.data(), peaks.data(), n);
        std::printf("%d samples: the last peak is %.2f, expected 0.75\n", n, peaks.back());
        if (peaks.back() != 0.75f) return 1;
    }
    return 0;
}
