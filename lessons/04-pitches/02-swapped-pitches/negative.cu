// Turns one frame of a grey film into its negative.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

__global__ void invert(unsigned char* pixels, size_t pitch, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) pixels[y * pitch + x] = 255 - pixels[y * pitch + x];
}

void make_negative(unsigned char* frame, int width, int height) {
    const size_t row_bytes = width * sizeof(unsigned char);
    unsigned char* dev_frame;
    size_t pitch;
    CUDA_CHECK(cudaMallocPitch(&dev_frame, &pitch, row_bytes, height));
    CUDA_CHECK(cudaMemcpy2D(dev_frame, pitch, frame, row_bytes, row_bytes, height, cudaMemcpyHostToDevice));

    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    invert<<<grid, block>>>(dev_frame, pitch, width, height);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy2D(frame, pitch, dev_frame, row_bytes, row_bytes, height, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_frame));
}

int main() {
    constexpr int kWidth = 500, kHeight = 20, kPixels = kWidth * kHeight;
    static unsigned char film[2 * kPixels];
    std::memset(film, 55, sizeof(film));
    make_negative(film, kWidth, kHeight);

    int wrong = 0, damaged = 0;
    for (int i = 0; i < kPixels; ++i) {
        if (film[i] != 200) ++wrong;
        if (film[kPixels + i] != 55) ++damaged;
    }
    std::printf("%d pixels of the first frame are wrong, and %d of the second have changed\n", wrong, damaged);
    return wrong == 0 && damaged == 0 ? 0 : 1;
}
