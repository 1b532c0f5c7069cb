// Causal attention for one head, in one kernel.
#include <cmath>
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

constexpr int kWidth = 8;
constexpr float kDivisor = 3;
constexpr float kGain = 2;

constexpr int kBlock = 32;  // Queries in a block, and keys in a tile.

__global__ void attend(const float* q, const float* k, const float* v, float* out, int n) {
    __shared__ float keys[kBlock * kWidth], values[kBlock * kWidth];
    const int i = blockIdx.x * kBlock + threadIdx.x;
    float query[kWidth], mixed[kWidth] = {}, top = -INFINITY, sum = 0;
    for (int d = 0; d < kWidth; ++d) query[d] = i < n ? q[i * kWidth + d] : 0;

    for (int first = 0; first <= blockIdx.x * kBlock; first += kBlock) {
        const int count = min(kBlock, n - first);
        for (int cell = threadIdx.x; cell < count * kWidth; cell += kBlock) {
            keys[cell] = k[first * kWidth + cell];
            values[cell] = v[first * kWidth + cell];
        }
        __syncthreads();
        for (int j = 0; j < count && first + j <= i; ++j) {
            float score = 0;
            for (int d = 0; d < kWidth; ++d) score += query[d] * keys[j * kWidth + d];
            score /= kDivisor;
            const float new_top = fmaxf(top, score);
            const float rescale = expf(top - new_top), weight = expf(score - new_top);
            sum = sum * rescale + weight;
            for (int d = 0; d < kWidth; ++d) mixed[d] = mixed[d] * rescale + weight * values[j * kWidth + d];
            top = new_top;
        }
        __syncthreads();
    }
    for (int d = 0; d < kWidth && i < n; ++d) out[i * kWidth + d] = kGain * mixed[d] / sum;
}

void attention(const float* q, const float* k, const float* v, float* out, int n) {
    float* dev_q = device_array(n * kWidth, q);
    float* dev_k = device_array(n * kWidth, k);
    float* dev_v = device_array(n * kWidth, v);
    float* dev_out = device_array<float>(n * kWidth);
    attend<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_q, dev_k, dev_v, dev_out, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, dev_out, n * kWidth * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_q));
    CUDA_CHECK(cudaFree(dev_k));
    CUDA_CHECK(cudaFree(dev_v));
    CUDA_CHECK(cudaFree(dev_out));
}

int main() {
    // With equal scores, each token gets the mean of the values so far.
    const int n = 50, size = n * kWidth;
    const std::vector<float> ones(size, 1);
    std::vector<float> v(size), out(size);
    for (int i = 0; i < size; ++i) v[i] = i / kWidth;
    attention(ones.data(), ones.data(), v.data(), out.data(), n);

    int wrong = 0;
    for (int i = 0; i < size; ++i) wrong += !(std::fabs(out[i] / kGain - v[i] / 2) < 1e-3f);
    std::printf("%d of %d results are wrong\n", wrong, size);
    return wrong == 0 ? 0 : 1;
}
