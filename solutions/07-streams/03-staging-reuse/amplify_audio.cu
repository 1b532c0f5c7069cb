// Converts a 16-bit recording to floats and amplifies it, a chunk at a time.
#include <algorithm>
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

__global__ void apply_gain(float* samples, float gain, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) samples[i] = fminf(fmaxf(samples[i] * gain, -1.0f), 1.0f);
}

// Pinned memory is scarce, so only one chunk is staged in it at a time.
void amplify(const short* recording, float* output, float gain, int n, int chunk) {
    float *staging = nullptr, *dev_samples = nullptr;
    cudaStream_t stream;
    CUDA_CHECK(cudaMallocHost(&staging, chunk * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&dev_samples, n * sizeof(float)));
    CUDA_CHECK(cudaStreamCreate(&stream));

    for (int first = 0; first < n; first += chunk) {
        const int count = std::min(chunk, n - first);
        CUDA_CHECK(cudaStreamSynchronize(stream));  // The last copy may still be reading `staging`.
        for (int i = 0; i < count; ++i) staging[i] = recording[first + i] / 32768.0f;
        CUDA_CHECK(
            cudaMemcpyAsync(dev_samples + first, staging, count * sizeof(float), cudaMemcpyHostToDevice, stream));
        apply_gain<<<(count + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_samples + first, gain, count);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaStreamSynchronize(stream));

    CUDA_CHECK(cudaMemcpy(output, dev_samples, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(dev_samples));
    CUDA_CHECK(cudaFreeHost(staging));
}

int main() {
    const int chunk = 65536, n = 8 * chunk;
    std::vector<short> recording(n);
    for (int i = 0; i < n; ++i) recording[i] = 1000 * (i / chunk);
    std::vector<float> output(n);
    amplify(recording.data(), output.data(), 2, n, chunk);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += output[i] != recording[i] / 16384.0f;
    std::printf("%d of %d samples are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
