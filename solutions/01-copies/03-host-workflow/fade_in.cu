// Fades a sound in: its volume rises steadily from silence to full.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void apply_ramp(float* samples, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) samples[i] *= static_cast<float>(i) / n;
}

void fade_in(float* samples, int n) {
    const size_t bytes = n * sizeof(float);
    float* dev_samples;
    CUDA_CHECK(cudaMalloc(&dev_samples, bytes));
    CUDA_CHECK(cudaMemcpy(dev_samples, samples, bytes, cudaMemcpyHostToDevice));

    apply_ramp<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_samples, n);
    CUDA_CHECK(cudaGetLastError());
    // The kernel changed the device's copy. This waits for it and fetches the result.
    CUDA_CHECK(cudaMemcpy(samples, dev_samples, bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_samples));
}

int main() {
    constexpr int kCount = 8;
    float samples[kCount] = {8, 8, 8, 8, 8, 8, 8, 8};
    fade_in(samples, kCount);

    int wrong = 0;
    for (int i = 0; i < kCount; ++i) {
        std::printf("sample %d is %g and should be %d\n", i, samples[i], i);
        if (samples[i] != i) ++wrong;
    }
    std::printf("%d of %d samples are wrong\n", wrong, kCount);
    return wrong == 0 ? 0 : 1;
}
