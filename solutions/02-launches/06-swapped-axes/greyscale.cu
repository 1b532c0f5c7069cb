// Turns a colour picture into a grey one.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kTile = 16;

__global__ void average_channels(const unsigned char* rgb, unsigned char* grey, int rows, int columns) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= rows || column >= columns) return;
    const int pixel = row * columns + column;
    grey[pixel] = (rgb[3 * pixel] + rgb[3 * pixel + 1] + rgb[3 * pixel + 2]) / 3;
}

void greyscale(const unsigned char* rgb, unsigned char* grey, int rows, int columns) {
    const int pixels = rows * columns;
    unsigned char *dev_rgb, *dev_grey;
    CUDA_CHECK(cudaMalloc(&dev_rgb, 3 * pixels));
    CUDA_CHECK(cudaMalloc(&dev_grey, pixels));
    CUDA_CHECK(cudaMemcpy(dev_rgb, rgb, 3 * pixels, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(dev_grey, 0, pixels));

    const dim3 block(kTile, kTile);
    // A dim3 is (x, y), and the kernel takes its column from x.
    const dim3 grid((columns + kTile - 1) / kTile, (rows + kTile - 1) / kTile);
    average_channels<<<grid, block>>>(dev_rgb, dev_grey, rows, columns);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(grey, dev_grey, pixels, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_rgb));
    CUDA_CHECK(cudaFree(dev_grey));
}

int main() {
    constexpr int kRows = 6, kColumns = 40;
    unsigned char rgb[3 * kRows * kColumns];
    unsigned char grey[kRows * kColumns] = {};
    for (int i = 0; i < 3 * kRows * kColumns; ++i) rgb[i] = 100 + 50 * (i % 3);
    greyscale(rgb, grey, kRows, kColumns);

    int wrong = 0;
    for (int i = 0; i < kRows * kColumns; ++i) {
        std::printf("%c%s", grey[i] == 150 ? '#' : '.', i % kColumns == kColumns - 1 ? "\n" : "");
        if (grey[i] != 150) ++wrong;
    }
    std::printf("%d of %d pixels are wrong (shown as dots)\n", wrong, kRows * kColumns);
    return wrong == 0 ? 0 : 1;
}
