// Turns an image a quarter turn clockwise.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kTile = 32;

// Going through a tile lets a warp both read along a row of `image` and write along a row of `turned`.
__global__ void rotate_tiles(const int* image, int* turned, int width, int height) {
    __shared__ int tile[kTile][kTile];
    const int left = blockIdx.x * kTile, top = blockIdx.y * kTile;

    int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x < width && y < height) tile[threadIdx.y][threadIdx.x] = image[y * width + x];
    __syncthreads();

    x = left + threadIdx.y;
    y = top + threadIdx.x;
    if (x < width && y < height) turned[x * height + (height - 1 - y)] = tile[threadIdx.x][threadIdx.y];
}

// `turned` is `height` pixels wide and `width` pixels high.
void rotate_clockwise(const int* image, int* turned, int width, int height) {
    const size_t bytes = sizeof(int) * width * height;
    int *dev_image = nullptr, *dev_turned = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_image, bytes));
    CUDA_CHECK(cudaMalloc(&dev_turned, bytes));
    CUDA_CHECK(cudaMemcpy(dev_image, image, bytes, cudaMemcpyHostToDevice));
    const dim3 block(kTile, kTile), grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
    rotate_tiles<<<grid, block>>>(dev_image, dev_turned, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(turned, dev_turned, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_image));
    CUDA_CHECK(cudaFree(dev_turned));
}

int main() {
    const int width = 320, height = 256, n = width * height;
    std::vector<int> image(n), turned(n);
    for (int i = 0; i < n; ++i) image[i] = i;
    rotate_clockwise(image.data(), turned.data(), width, height);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += turned[i] != (height - 1 - i % height) * width + i / height;
    std::printf("%d of %d pixels are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
