// Softens a grey image: each pixel becomes the mean of the pixels around it.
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

// The original, which the GPU version must match.
int softened_on_host(const int* image, int x, int y, int width, int height) {
    const int left = std::max(x - 1, 0), right = std::min(x + 1, width - 1);
    const int top = std::max(y - 1, 0), bottom = std::min(y + 1, height - 1);
    int total = 0;
    for (int row = top; row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) total += image[row * width + column];
    }
    return total / ((right - left + 1) * (bottom - top + 1));
}

__global__ void box_blur(const int* image, int* result, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int sum = 0;
    for (int row = y - 1; row <= y + 1; ++row) {
        for (int column = x - 1; column <= x + 1; ++column) {
            if (row < 0 || row >= height || column < 0 || column >= width) continue;
            sum += image[row * width + column];
        }
    }
    result[y * width + x] = sum / 9;
}

void soften(const int* image, int* result, int width, int height) {
    const size_t bytes = sizeof(int) * width * height;
    int *dev_image = nullptr, *dev_result = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_image, bytes));
    CUDA_CHECK(cudaMalloc(&dev_result, bytes));
    CUDA_CHECK(cudaMemcpy(dev_image, image, bytes, cudaMemcpyHostToDevice));
    const dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
    box_blur<<<grid, block>>>(dev_image, dev_result, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(result, dev_result, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_image));
    CUDA_CHECK(cudaFree(dev_result));
}

int main() {
    const int width = 24, height = 6;
    std::vector<int> image(width * height), result(width * height);
    for (int i = 0; i < width * height; ++i) image[i] = 100 + i * 37 % 100;
    soften(image.data(), result.data(), width, height);

    int wrong = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool same = result[y * width + x] == softened_on_host(image.data(), x, y, width, height);
            std::putchar(same ? '.' : 'X');
            wrong += !same;
        }
        std::putchar('\n');
    }
    std::printf("%d of %d pixels differ\n", wrong, width * height);
    return wrong == 0 ? 0 : 1;
}
