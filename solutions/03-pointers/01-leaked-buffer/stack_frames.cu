// Adds up many exposures of the night sky, so that faint stars stand out from the noise.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void add_frame(const unsigned char* frame, int* total, int pixels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels) total[i] += frame[i];
}

// `frames` holds `count` pictures, one after another.
void stack_frames(const unsigned char* frames, int count, int pixels, int* total) {
    int* dev_total;
    CUDA_CHECK(cudaMalloc(&dev_total, pixels * sizeof(int)));
    CUDA_CHECK(cudaMemset(dev_total, 0, pixels * sizeof(int)));

    unsigned char* dev_frame = nullptr;
    // One buffer serves every frame: each copy waits for the kernel before it.
    CUDA_CHECK(cudaMalloc(&dev_frame, pixels));
    for (int f = 0; f < count; ++f) {
        CUDA_CHECK(cudaMemcpy(dev_frame, frames + f * pixels, pixels, cudaMemcpyHostToDevice));
        add_frame<<<(pixels + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_frame, dev_total, pixels);
        CUDA_CHECK(cudaGetLastError());
    }

    CUDA_CHECK(cudaMemcpy(total, dev_total, pixels * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_frame));
    CUDA_CHECK(cudaFree(dev_total));
}

int main() {
    constexpr int kFrames = 10, kPixels = 512 * 512;
    static unsigned char frames[kFrames * kPixels];
    static int total[kPixels];
    for (int f = 0; f < kFrames; ++f) frames[f * kPixels + 1234] = 3;

    size_t free_before, free_after, capacity;
    CUDA_CHECK(cudaMemGetInfo(&free_before, &capacity));
    stack_frames(frames, kFrames, kPixels, total);
    CUDA_CHECK(cudaMemGetInfo(&free_after, &capacity));

    std::printf("The star has brightness %d and should have %d\n", total[1234], 3 * kFrames);
    // Other programs on the same GPU move this figure too, so it does not decide the exit status.
    std::printf("Free device memory changed by %.0f KiB\n", (1.0 * free_after - free_before) / 1024);
    return total[1234] == 3 * kFrames ? 0 : 1;
}
