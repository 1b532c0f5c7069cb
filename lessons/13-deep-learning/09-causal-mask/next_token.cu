// Causal attention, with one number as each token's value.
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

constexpr int kBlock = 64;
constexpr float kTemperature = 8;
constexpr float kBias = 1;

__device__ float masked(const float* row, int key, int visible) {
    return key > visible ? -INFINITY : row[key] / kTemperature;
}

// `scores` is queries by keys.
__global__ void mix_values(const float* scores, const float* values, float* mixed, int past, int queries) {
    const int query = blockIdx.x * blockDim.x + threadIdx.x;
    if (query >= queries) return;
    const int keys = past + queries, visible = past + query + 1;
    const float* row = scores + query * keys;
    float top = -INFINITY, sum = 0, total = 0;
    for (int key = 0; key < keys; ++key) top = fmaxf(top, masked(row, key, visible));
    for (int key = 0; key < keys; ++key) {
        const float weight = expf(masked(row, key, visible) - top);
        sum += weight;
        total += weight * values[key];
    }
    mixed[query] = total / sum + kBias;
}

void attend(const float* scores, const float* values, float* mixed, int past, int queries) {
    float* dev_scores = device_array(queries * (past + queries), scores);
    float* dev_values = device_array(past + queries, values);
    float* dev_mixed = device_array<float>(queries);
    mix_values<<<(queries + kBlock - 1) / kBlock, kBlock>>>(dev_scores, dev_values, dev_mixed, past, queries);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(mixed, dev_mixed, queries * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_scores));
    CUDA_CHECK(cudaFree(dev_values));
    CUDA_CHECK(cudaFree(dev_mixed));
}

int main() {
    const float scores[3 * 5] = {}, values[] = {10, 20, 30, 40, 50}, means[] = {20, 25, 30};
    float mixed[3];
    attend(scores, values, mixed, 2, 3);

    int wrong = 0;
    for (int query = 0; query < 3; ++query) wrong += !(std::fabs(mixed[query] - kBias - means[query]) < 1e-3f);
    std::printf("%d of %d results are wrong\n", wrong, 3);
    return wrong == 0 ? 0 : 1;
}
