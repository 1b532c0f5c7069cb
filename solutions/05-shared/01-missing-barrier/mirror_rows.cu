// Flips an image from left to right.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// One block for each row, one thread for each pixel.
__global__ void mirror_rows(int* pixels, int width) {
    extern __shared__ int row[];
    const int x = threadIdx.x;
    const int i = blockIdx.x * width + x;
    row[x] = pixels[i];
    __syncthreads();  // The next line reads an element that another thread wrote.
    pixels[i] = row[width - 1 - x];
}

// The width is at most 1024.
void mirror_image(int* pixels, int width, int height) {
    const size_t bytes = sizeof(int) * width * height;
    int* dev_pixels = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_pixels, bytes));
    CUDA_CHECK(cudaMemcpy(dev_pixels, pixels, bytes, cudaMemcpyHostToDevice));
    mirror_rows<<<height, width, width * sizeof(int)>>>(dev_pixels, width);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pixels, dev_pixels, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_pixels));
}

int main() {
    const int height = 64;
    bool all_right = true;
    for (int width : {4, 1000}) {
        std::vector<int> pixels(width * height);
        for (int i = 0; i < width * height; ++i) pixels[i] = 1 + i % width;
        mirror_image(pixels.data(), width, height);

        int wrong = 0;
        for (int i = 0; i < width * height; ++i) wrong += pixels[i] != width - i % width;
        std::printf("width %d: %d of %d pixels are wrong\n", width, wrong, width * height);
        if (wrong > 0) all_right = false;
    }
    return all_right ? 0 : 1;
}
