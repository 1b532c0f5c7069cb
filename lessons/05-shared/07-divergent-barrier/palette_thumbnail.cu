// Turns an image with a palette into a grey thumbnail of half the width.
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
constexpr int kColours = 64;

__global__ void shrink(const unsigned char* pixels, const int* palette, int* thumbnail, int n) {
    __shared__ int shades[kColours];
    __shared__ int grey[kBlock];
    const int t = threadIdx.x;
    const int i = blockIdx.x * kBlock + t;
    const int colour = pixels[min(i, n - 1)];
    if (t < kColours) {
        shades[t] = palette[t];
        __syncthreads();
    }
    grey[t] = shades[colour];
    __syncthreads();
    if (t % 2 == 0 && i < n) thumbnail[i / 2] = (grey[t] + grey[t + 1]) / 2;
}

// `n` is even, and `thumbnail` receives n / 2 pixels.
void make_thumbnail(const unsigned char* pixels, const int* palette, int* thumbnail, int n) {
    unsigned char* dev_pixels = nullptr;
    int *dev_palette = nullptr, *dev_thumbnail = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_pixels, n));
    CUDA_CHECK(cudaMalloc(&dev_palette, kColours * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_thumbnail, n / 2 * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_pixels, pixels, n, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_palette, palette, kColours * sizeof(int), cudaMemcpyHostToDevice));
    shrink<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_pixels, dev_palette, dev_thumbnail, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(thumbnail, dev_thumbnail, n / 2 * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_pixels));
    CUDA_CHECK(cudaFree(dev_palette));
    CUDA_CHECK(cudaFree(dev_thumbnail));
}

int main() {
    const int n = 4096;
    std::vector<unsigned char> pixels(n);
    std::vector<int> palette(kColours), thumbnail(n / 2);
    for (int i = 0; i < n; ++i) pixels[i] = i % kColours;
    for (int colour = 0; colour < kColours; ++colour) palette[colour] = 4 * colour;
    make_thumbnail(pixels.data(), palette.data(), thumbnail.data(), n);

    int wrong = 0;
    for (int i = 0; i < n / 2; ++i) wrong += thumbnail[i] != 4 * pixels[2 * i] + 2;
    std::printf("%d of %d pixels are wrong\n", wrong, n / 2);
    return wrong == 0 ? 0 : 1;
}
