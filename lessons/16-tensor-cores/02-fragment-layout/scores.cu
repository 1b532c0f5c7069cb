// Scores each query against each key, on the tensor cores.
#include <mma.h>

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

using namespace nvcuda;
constexpr int kTile = 16;

half* device_halves(int n, const float* values) {
    const std::vector<half> halves(values, values + n);
    return device_array(n, halves.data());
}

// Each block is one warp, and scores 16 queries against 16 keys.
__global__ void score(const half* queries, const half* keys, float* scores, int n, int width) {
    const int query = blockIdx.y * kTile, key = blockIdx.x * kTile;
    wmma::fragment<wmma::matrix_a, kTile, kTile, kTile, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, kTile, kTile, kTile, half, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, kTile, kTile, kTile, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    for (int step = 0; step < width; step += kTile) {
        wmma::load_matrix_sync(left, queries + query * width + step, width);
        wmma::load_matrix_sync(right, keys + key * width + step, width);
        wmma::mma_sync(sums, left, right, sums);
    }
    wmma::store_matrix_sync(scores + query * n + key, sums, n, wmma::mem_row_major);
}

// There are n queries and n keys, each a row of `width` numbers. Both sizes are multiples of 16.
void score_queries(const float* queries, const float* keys, float* scores, int n, int width) {
    half* dev_queries = device_halves(n * width, queries);
    half* dev_keys = device_halves(n * width, keys);
    float* dev_scores = device_array<float>(n * n);
    score<<<dim3(n / kTile, n / kTile), 32>>>(dev_queries, dev_keys, dev_scores, n, width);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(scores, dev_scores, n * n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_queries));
    CUDA_CHECK(cudaFree(dev_keys));
    CUDA_CHECK(cudaFree(dev_scores));
}

int main() {
    const int n = 16;
    std::vector<float> queries(n * n, 1), keys(n * n), scores(n * n);
    for (int i = 0; i < n * n; ++i) keys[i] = i / n;
    score_queries(queries.data(), keys.data(), scores.data(), n, n);
    std::printf("key 2 scores %g, and should score %d\n", scores[2], 2 * n);
    return scores[2] == 2 * n ? 0 : 1;
}
