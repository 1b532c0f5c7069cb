// Plays a note by repeating one period of a wave for a given time.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void repeat(const short* wave, int period, short* sound, size_t count) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) sound[i] = wave[i % period];
}

// `rate` is in samples per second. Returns the number of samples written to `sound`.
size_t loop_wave(const short* wave, int period, unsigned rate, unsigned microseconds, short* sound) {
    const size_t count = rate * microseconds / 1000000;
    if (count == 0) return 0;

    short *dev_wave, *dev_sound;
    CUDA_CHECK(cudaMalloc(&dev_wave, period * sizeof(short)));
    CUDA_CHECK(cudaMalloc(&dev_sound, count * sizeof(short)));
    CUDA_CHECK(cudaMemcpy(dev_wave, wave, period * sizeof(short), cudaMemcpyHostToDevice));

    repeat<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_wave, period, dev_sound, count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(sound, dev_sound, count * sizeof(short), cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_wave));
    CUDA_CHECK(cudaFree(dev_sound));
    return count;
}

int main() {
    const short triangle[8] = {0, 500, 1000, 500, 0, -500, -1000, -500};
    static short sound[4800];

    int wrong = 0;
    for (unsigned milliseconds = 60; milliseconds <= 100; milliseconds += 20) {
        const size_t count = loop_wave(triangle, 8, 48000, 1000 * milliseconds, sound);
        const size_t expected = 48 * milliseconds;
        std::printf("%u ms gave %zu samples and should give %zu\n", milliseconds, count, expected);
        if (count != expected || sound[expected - 1] != triangle[7]) ++wrong;
    }
    return wrong == 0 ? 0 : 1;
}
