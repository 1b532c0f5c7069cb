// Blurs a grey image with a box filter.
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

using Byte = unsigned char;

constexpr int kAcross = 2;
constexpr int kDown = 1;
constexpr int kLift = 5;

// Write your kernel here.

void blur(const Byte* image, Byte* blurred, int width, int height) {
    Byte *dev_image = nullptr, *dev_blurred = nullptr;
    size_t image_pitch = 0, blurred_pitch = 0;
    CUDA_CHECK(cudaMallocPitch(&dev_image, &image_pitch, width, height));
    CUDA_CHECK(cudaMallocPitch(&dev_blurred, &blurred_pitch, width, height));
    CUDA_CHECK(cudaMemcpy2D(dev_image, image_pitch, image, width, width, height, cudaMemcpyHostToDevice));
    // Launch it here.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy2D(blurred, width, dev_blurred, blurred_pitch, width, height, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_image));
    CUDA_CHECK(cudaFree(dev_blurred));
}

int main() {
    // An even grey must stay even, up to its corners.
    const int width = 50, height = 30;
    const std::vector<Byte> image(width * height, 90);
    std::vector<Byte> blurred(width * height);
    blur(image.data(), blurred.data(), width, height);

    int wrong = 0;
    for (Byte pixel : blurred) wrong += pixel != std::min(90 + kLift, 255);
    std::printf("%d of %d pixels are wrong\n", wrong, width * height);
    return wrong == 0 ? 0 : 1;
}
