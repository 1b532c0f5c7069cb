// Turns a scanned page into pure black and white, with a launch shape that the caller chooses.
#include <cstdio>

__global__ void black_or_white(unsigned char* pixels, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) pixels[i] = pixels[i] < 128 ? 0 : 255;
}

// Returns whether the GPU did the work.
bool threshold(unsigned char* pixels, int n, int blocks, int threads) {
    unsigned char* dev_pixels;
    if (cudaMalloc(&dev_pixels, n) != cudaSuccess) return false;

    cudaError_t status = cudaMemcpy(dev_pixels, pixels, n, cudaMemcpyHostToDevice);
    if (status == cudaSuccess) {
        black_or_white<<<blocks, threads>>>(dev_pixels, n);
        // A launch that is refused queues nothing, so no wait will ever report it.
        status = cudaGetLastError();
    }
    if (status == cudaSuccess) status = cudaDeviceSynchronize();
    if (status == cudaSuccess) status = cudaMemcpy(pixels, dev_pixels, n, cudaMemcpyDeviceToHost);

    cudaFree(dev_pixels);
    return status == cudaSuccess;
}

int main() {
    constexpr int kPixels = 4096;
    int false_reports = 0;
    for (int threads = 256; threads <= 2048; threads *= 2) {
        unsigned char page[kPixels];
        for (unsigned char& pixel : page) pixel = 200;

        const bool reported = threshold(page, kPixels, kPixels / threads, threads);
        const bool done = page[kPixels - 1] == 255;
        std::printf("%4d threads a block: reported %s, page %s\n", threads, reported ? "success" : "failure",
                    done ? "converted" : "unchanged");
        if (reported != done) ++false_reports;
    }
    return false_reports == 0 ? 0 : 1;
}
