// Brightens a photo, with a share of the pixels for each GPU.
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

// Allocates n elements, and uploads the values if there are any.
template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

constexpr int kBlock = 128;

__global__ void brighten(int* pixels, int n, int amount) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) pixels[i] = min(pixels[i] + amount, 255);
}

void brighten_on_all(int* pixels, int n, int amount) {
    int devices = 0;
    CUDA_CHECK(cudaGetDeviceCount(&devices));
    devices = std::min(devices, n);
    const auto start = [=](int device) { return n * device / devices; };
    const auto share = [=](int device) { return start(device + 1) - start(device); };

    std::vector<int*> dev_pixels(devices);
    for (int device = 0; device < devices; ++device) {
        CUDA_CHECK(cudaSetDevice(device));
        dev_pixels[device] = device_array(share(device), pixels + start(device));
    }
    // Every launch comes before the first copy back, so that the GPUs work at the same time.
    for (int device = 0; device < devices; ++device) {
        brighten<<<(share(device) + kBlock - 1) / kBlock, kBlock>>>(dev_pixels[device], share(device), amount);
        CUDA_CHECK(cudaGetLastError());
    }
    for (int device = 0; device < devices; ++device) {
        CUDA_CHECK(cudaSetDevice(device));
        CUDA_CHECK(cudaMemcpy(pixels + start(device), dev_pixels[device], share(device) * sizeof(int),
                              cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaFree(dev_pixels[device]));
    }
}

int main() {
    std::vector<int> pixels(1000, 100);
    brighten_on_all(pixels.data(), 1000, 20);
    const int right = std::count(pixels.begin(), pixels.end(), 120);
    std::printf("%d of 1000 pixels are right\n", right);
    return right == 1000 ? 0 : 1;
}
