// Mixes many tracks down to four speakers.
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
constexpr int kSpeakers = 4;

// `gains` is kSpeakers by tracks, `samples` is tracks by n, and `output` is kSpeakers by n.
__global__ void mix_samples(const float* gains, const float* samples, float* output, int tracks, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float level[kSpeakers];
    for (int track = 0; track < tracks; ++track) {
        const float sample = samples[track * n + i];
#pragma unroll
        for (int speaker = 0; speaker < kSpeakers; ++speaker)
            level[speaker] += gains[speaker * tracks + track] * sample;
    }
#pragma unroll
    for (int speaker = 0; speaker < kSpeakers; ++speaker) output[speaker * n + i] = level[speaker];
}

void mix(const float* gains, const float* samples, float* output, int tracks, int n) {
    float* dev_gains = device_array(kSpeakers * tracks, gains);
    float* dev_samples = device_array(tracks * n, samples);
    float* dev_output = device_array<float>(kSpeakers * n);
    mix_samples<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_gains, dev_samples, dev_output, tracks, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(output, dev_output, kSpeakers * n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_gains));
    CUDA_CHECK(cudaFree(dev_samples));
    CUDA_CHECK(cudaFree(dev_output));
}

int main() {
    const int tracks = 12, n = 4800;
    const std::vector<float> gains(kSpeakers * tracks, 0.5f), silence(tracks * n, 0);
    std::vector<float> output(kSpeakers * n);
    mix(gains.data(), silence.data(), output.data(), tracks, n);

    int wrong = 0;
    for (float sample : output) wrong += sample != 0;
    std::printf("%d of %d samples of silence are wrong\n", wrong, kSpeakers * n);
    return wrong == 0 ? 0 : 1;
}
