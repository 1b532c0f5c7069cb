// Convolves an image with a 5 by 5 mask.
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

constexpr int kRadius = 2;
constexpr int kSide = 2 * kRadius + 1;
constexpr int kOutside = 9;
constexpr int kBias = 4;

// Write your kernel here.

void convolve(const int* image, const int* mask, int* result, int width, int height) {
    int* dev_image = device_array(width * height, image);
    int* dev_result = device_array<int>(width * height);
    // Send the mask to the device, and launch your kernel.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(result, dev_result, width * height * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_image));
    CUDA_CHECK(cudaFree(dev_result));
}

int main() {
    const int width = 40, height = 20, n = width * height;
    int mask[kSide * kSide] = {};
    mask[kRadius * kSide + kRadius + 1] = 1;  // Takes the pixel to the right.
    std::vector<int> image(n), result(n);
    for (int i = 0; i < n; ++i) image[i] = i;
    convolve(image.data(), mask, result.data(), width, height);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += result[i] != kBias + (i % width == width - 1 ? kOutside : i + 1);
    std::printf("%d of %d pixels are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
