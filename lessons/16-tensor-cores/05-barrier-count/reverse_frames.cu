// Plays each frame of a sound backwards, and softens it.
#include <cstdio>
#include <cstdlib>
#include <cuda/barrier>
#include <utility>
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

constexpr int kFrame = 64;

// Each block takes one frame. The last frame may be short.
__global__ void reverse(const float* in, float* out, int n) {
    __shared__ float frame[kFrame];
    __shared__ cuda::barrier<cuda::thread_scope_block> loaded;
    const int first = blockIdx.x * kFrame, t = threadIdx.x;
    const int length = min(kFrame, n - first);
    if (t == 0) init(&loaded, kFrame);
    __syncthreads();
    if (t >= length) return;

    frame[t] = in[first + t];
    auto token = loaded.arrive();
    const float gain = 1.0f / (1 + t);  // This needs nobody else's sample, so it fills the wait.
    loaded.wait(std::move(token));
    out[first + t] = gain * frame[length - 1 - t];
}

void reverse_frames(const float* in, float* out, int n) {
    float* dev_in = device_array(n, in);
    float* dev_out = device_array<float>(n);
    reverse<<<(n + kFrame - 1) / kFrame, kFrame>>>(dev_in, dev_out, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, dev_out, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_in));
    CUDA_CHECK(cudaFree(dev_out));
}

int main() {
    const int n = 100;
    std::vector<float> in(n), out(n);
    for (int i = 0; i < n; ++i) in[i] = i;
    reverse_frames(in.data(), out.data(), n);
    std::printf("the last frame starts with %g, and should start with %d\n", out[kFrame], n - 1);
    return out[kFrame] == n - 1 ? 0 : 1;
}
