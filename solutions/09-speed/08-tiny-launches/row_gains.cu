// Multiplies each row of a scan by that row's gain.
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

__global__ void scale_rows(float* pixels, const float* gains, int width, int height) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) pixels[i] *= gains[i / width];
}

void even_out(float* pixels, const float* gains, int width, int height) {
    float* dev_pixels = device_array(width * height, pixels);
    float* dev_gains = device_array(height, gains);  // With the gains on the device, one grid can do every row.
    scale_rows<<<(width * height + kBlock - 1) / kBlock, kBlock>>>(dev_pixels, dev_gains, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pixels, dev_pixels, width * height * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_pixels));
    CUDA_CHECK(cudaFree(dev_gains));
}

int main() {
    const int width = 200, height = 300;
    std::vector<float> pixels(width * height), gains(height);
    for (int y = 0; y < height; ++y) gains[y] = y % 2 == 0 ? 1 : 2;
    for (int i = 0; i < width * height; ++i) pixels[i] = 100 / gains[i / width];
    even_out(pixels.data(), gains.data(), width, height);

    int wrong = 0;
    for (float pixel : pixels) wrong += pixel != 100;
    std::printf("%d of %d pixels are wrong\n", wrong, width * height);
    return wrong == 0 ? 0 : 1;
}
