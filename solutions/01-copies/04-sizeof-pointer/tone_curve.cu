// Adjusts a photograph with a tone curve: a table that gives the new value for each grey level.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kLevels = 256;
constexpr int kBlockSize = 128;

__global__ void look_up(unsigned char* pixels, int n, const unsigned char* curve) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) pixels[i] = curve[pixels[i]];
}

void apply_curve(unsigned char* pixels, int n, const unsigned char* curve) {
    unsigned char *dev_pixels, *dev_curve;
    CUDA_CHECK(cudaMalloc(&dev_pixels, n));
    CUDA_CHECK(cudaMalloc(&dev_curve, kLevels));
    CUDA_CHECK(cudaMemcpy(dev_pixels, pixels, n, cudaMemcpyHostToDevice));
    // Here `curve` is a pointer, so sizeof would measure the pointer and not the table.
    CUDA_CHECK(cudaMemcpy(dev_curve, curve, kLevels, cudaMemcpyHostToDevice));

    look_up<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_pixels, n, dev_curve);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pixels, dev_pixels, n, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_pixels));
    CUDA_CHECK(cudaFree(dev_curve));
}

int main() {
    unsigned char brighter[kLevels];
    unsigned char pixels[kLevels];
    for (int level = 0; level < kLevels; ++level) {
        brighter[level] = 128 + level / 2;
        pixels[level] = level;
    }
    apply_curve(pixels, kLevels, brighter);

    for (int level = 0; level < kLevels; ++level) {
        if (pixels[level] != brighter[level]) {
            std::printf("Grey level %d became %d and should be %d\n", level, pixels[level], brighter[level]);
            return 1;
        }
    }
    std::printf("All %d grey levels are right\n", kLevels);
    return 0;
}
