// Changes the volume of one section of a track. Each thread handles four samples at once.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 64;

__global__ void scale_by_fours(float* samples, int count, float gain) {
    const int start = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (start + 4 <= count) {
        float4* group = reinterpret_cast<float4*>(samples + start);
        const float4 old = *group;
        *group = make_float4(gain * old.x, gain * old.y, gain * old.z, gain * old.w);
    } else {
        for (int i = start; i < count; ++i) samples[i] *= gain;
    }
}

void section_gain(float* track, int length, int first, int count, float gain) {
    if (count > length - first) count = length - first;
    const size_t bytes = length * sizeof(float);
    float* dev_samples;
    CUDA_CHECK(cudaMalloc(&dev_samples, bytes));
    CUDA_CHECK(cudaMemcpy(dev_samples, track, bytes, cudaMemcpyHostToDevice));

    const int groups = (count + 3) / 4;
    scale_by_fours<<<(groups + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_samples + first, count, gain);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(track, dev_samples, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_samples));
}

int main() {
    constexpr int kLength = 40, kCount = 18;
    for (int first = 8; first <= 9; ++first) {
        float track[kLength];
        for (float& sample : track) sample = 2;
        section_gain(track, kLength, first, kCount, 0.5f);

        int wrong = 0;
        for (int i = 0; i < kLength; ++i) {
            if (track[i] != (i >= first && i < first + kCount ? 1 : 2)) ++wrong;
        }
        std::printf("Section from sample %d: %d samples are wrong\n", first, wrong);
        if (wrong != 0) return 1;
    }
    return 0;
}
