// Blends two grey pictures, as one frame of a dissolve from the first to the second.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void blend(const unsigned char* first, const unsigned char* second, unsigned char* mixed, int n,
                      int percent) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) mixed[i] = (first[i] * (100 - percent) + second[i] * percent) / 100;
}

void upload(unsigned char* dev_picture, const unsigned char* picture, int n) {
    CUDA_CHECK(cudaMalloc(&dev_picture, n));
    CUDA_CHECK(cudaMemcpy(dev_picture, picture, n, cudaMemcpyHostToDevice));
}

void blend_pictures(const unsigned char* first, const unsigned char* second, unsigned char* mixed, int n, int percent) {
    unsigned char *dev_first = nullptr, *dev_second = nullptr, *dev_mixed = nullptr;
    upload(dev_first, first, n);
    upload(dev_second, second, n);
    CUDA_CHECK(cudaMalloc(&dev_mixed, n));

    blend<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_first, dev_second, dev_mixed, n, percent);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(mixed, dev_mixed, n, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_first));
    CUDA_CHECK(cudaFree(dev_second));
    CUDA_CHECK(cudaFree(dev_mixed));
}

int main() {
    constexpr int kPixels = 4;
    const unsigned char day[kPixels] = {200, 240, 160, 80};
    const unsigned char night[kPixels] = {0, 40, 20, 0};
    const unsigned char expected[kPixels] = {150, 190, 125, 60};
    unsigned char dusk[kPixels] = {};
    blend_pictures(day, night, dusk, kPixels, 25);

    int wrong = 0;
    for (int i = 0; i < kPixels; ++i) {
        if (dusk[i] != expected[i]) ++wrong;
    }
    std::printf("%d of %d pixels are wrong\n", wrong, kPixels);
    return wrong == 0 ? 0 : 1;
}
