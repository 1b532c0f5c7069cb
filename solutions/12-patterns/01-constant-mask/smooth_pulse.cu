// Smooths a signal with a convolution, whose weights are in constant memory.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// Allocates n elements, and uploads the values if there are any.
template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

constexpr int kBlock = 128;
constexpr int kRadius = 2;
constexpr int kTaps = 2 * kRadius + 1;

__constant__ float mask[kTaps];

__global__ void convolve(const float* signal, float* smoothed, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int tap = 0; tap < kTaps; ++tap) {
        const int source = i + tap - kRadius;
        if (source >= 0 && source < n) sum += mask[tap] * signal[source];  // Only device code has its address.
    }
    smoothed[i] = sum;
}

void smooth(const float* signal, const float* weights, float* smoothed, int n) {
    float* dev_signal = device_array(n, signal);
    float* dev_smoothed = device_array<float>(n);
    CUDA_CHECK(cudaMemcpyToSymbol(mask, weights, sizeof(mask)));
    convolve<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_signal, dev_smoothed, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(smoothed, dev_smoothed, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_signal));
    CUDA_CHECK(cudaFree(dev_smoothed));
}

int main() {
    const int n = 200, beat = 100;
    const float weights[kTaps] = {0.125f, 0.25f, 0.25f, 0.25f, 0.125f};
    std::vector<float> signal(n), smoothed(n);
    signal[beat] = 8;
    smooth(signal.data(), weights, smoothed.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i)
        wrong += smoothed[i] != (std::abs(i - beat) <= kRadius ? 8 * weights[beat - i + kRadius] : 0);
    std::printf("%d of %d samples are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
