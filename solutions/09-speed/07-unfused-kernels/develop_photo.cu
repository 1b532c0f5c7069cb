// Develops a raw photograph.
#include <cmath>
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

constexpr int kBlock = 256;

// The value stays in a register from the first step to the last.
__global__ void all_steps(float* pixels, int n, float black, float gain) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float level = fmaxf(pixels[i] - black, 0) * gain;
    pixels[i] = level / (1 + level);
}

void develop(float* pixels, int n, float black, float gain) {
    float* dev_pixels = device_array(n, pixels);
    const int blocks = (n + kBlock - 1) / kBlock;
    all_steps<<<blocks, kBlock>>>(dev_pixels, n, black, gain);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pixels, dev_pixels, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_pixels));
}

int main() {
    const int n = 320 * 240;
    std::vector<float> pixels(n, 7);
    develop(pixels.data(), n, 1, 0.5f);

    int wrong = 0;
    for (float pixel : pixels) wrong += !(std::fabs(pixel - 0.75f) < 1e-6f);
    std::printf("%d of %d pixels are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
