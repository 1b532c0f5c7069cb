// Filters a signal: each output is a weighted sum of the last five samples.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kTaps = 5;
constexpr int kBlockSize = 256;

__global__ void weighted_sum(const float* signal, const float* weights, float* filtered, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int tap = 0; tap < kTaps && tap <= i; ++tap) sum += weights[tap] * signal[i - tap];
    filtered[i] = sum;
}

void fir_filter(const float* signal, const float* weights, float* filtered, int n) {
    const size_t bytes = n * sizeof(float);
    float *dev_signal, *dev_filtered;
    CUDA_CHECK(cudaMalloc(&dev_signal, bytes));
    CUDA_CHECK(cudaMalloc(&dev_filtered, bytes));
    CUDA_CHECK(cudaMemcpy(dev_signal, signal, bytes, cudaMemcpyHostToDevice));

    // A launch copies the pointer, not what it points at, so the weights need an upload too.
    float* dev_weights;
    CUDA_CHECK(cudaMalloc(&dev_weights, kTaps * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(dev_weights, weights, kTaps * sizeof(float), cudaMemcpyHostToDevice));

    weighted_sum<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_signal, dev_weights, dev_filtered, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(filtered, dev_filtered, bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_signal));
    CUDA_CHECK(cudaFree(dev_filtered));
    CUDA_CHECK(cudaFree(dev_weights));
}

int main() {
    constexpr int kCount = 7;
    const float weights[kTaps] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};
    const float click[kCount] = {0, 16, 0, 0, 0, 0, 0};
    const float expected[kCount] = {0, 1, 4, 6, 4, 1, 0};
    float filtered[kCount] = {};
    fir_filter(click, weights, filtered, kCount);

    int wrong = 0;
    for (int i = 0; i < kCount; ++i) {
        if (filtered[i] != expected[i]) ++wrong;
    }
    std::printf("%d of %d samples are wrong\n", wrong, kCount);
    return wrong == 0 ? 0 : 1;
}
