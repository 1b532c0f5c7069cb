// Turns each row of scores into odds that add up to 1.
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

constexpr int kWarp = 32;

__device__ float warp_sum(float value) {
    for (int stride = kWarp / 2; stride > 0; stride /= 2) value += __shfl_xor_sync(0xffffffff, value, stride);
    return value;
}

__global__ void softmax_rows(const float* scores, float* odds, int words) {
    const float* row = scores + blockIdx.x * words;
    float sum = 0;
    for (int i = threadIdx.x; i < words; i += kWarp) sum += expf(row[i]);
    sum = warp_sum(sum);
    for (int i = threadIdx.x; i < words; i += kWarp) odds[blockIdx.x * words + i] = expf(row[i]) / sum;
}

void softmax(const float* scores, float* odds, int rows, int words) {
    float* dev_scores = device_array(rows * words, scores);
    float* dev_odds = device_array<float>(rows * words);
    softmax_rows<<<rows, kWarp>>>(dev_scores, dev_odds, words);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(odds, dev_odds, rows * words * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_scores));
    CUDA_CHECK(cudaFree(dev_odds));
}

int main() {
    const float scores[] = {1, 2, 3, 99, 100, 101}, expected[] = {0.0900f, 0.2447f, 0.6652f};
    float odds[6];
    softmax(scores, odds, 2, 3);

    int wrong = 0;
    for (int i = 0; i < 6; ++i) {
        std::printf("%.4f%c", odds[i], i % 3 == 2 ? '\n' : ' ');
        wrong += !(std::fabs(odds[i] - expected[i % 3]) < 1e-4f);
    }
    std::printf("%d of %d odds are wrong\n", wrong, 6);
    return wrong == 0 ? 0 : 1;
}
