// Multiplies a matrix of tokens by a matrix of weights, on the tensor cores.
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

// Each block is one warp, and makes one tile of the result.
__global__ void project(const half* tokens, const half* weights, float* out, int k, int n) {
    const int row = blockIdx.y * kTile, column = blockIdx.x * kTile;
    wmma::fragment<wmma::matrix_a, kTile, kTile, kTile, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, kTile, kTile, kTile, half, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, kTile, kTile, kTile, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    for (int step = 0; step < k; step += kTile) {
        wmma::load_matrix_sync(left, tokens + row * k + step, kTile);
        wmma::load_matrix_sync(right, weights + step * n + column, kTile);
        wmma::mma_sync(sums, left, right, sums);
    }
    wmma::store_matrix_sync(out + row * n + column, sums, n, wmma::mem_row_major);
}

// tokens is m by k, and weights is k by n. All three sizes are multiples of 16.
void project_tokens(const float* tokens, const float* weights, float* out, int m, int k, int n) {
    half* dev_tokens = device_halves(m * k, tokens);
    half* dev_weights = device_halves(k * n, weights);
    float* dev_out = device_array<float>(m * n);
    project<<<dim3(n / kTile, m / kTile), 32>>>(dev_tokens, dev_weights, dev_out, k, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, dev_out, m * n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_tokens));
    CUDA_CHECK(cudaFree(dev_weights));
    CUDA_CHECK(cudaFree(dev_out));
}

int main() {
    const int n = 32;
    std::vector<float> tokens(n * n), identity(n * n), out(n * n);
    for (int i = 0; i < n * n; ++i) tokens[i] = i;
    for (int i = 0; i < n; ++i) identity[i * n + i] = 1;
    project_tokens(tokens.data(), identity.data(), out.data(), n, n, n);
    std::printf("row 1 starts with %g, and should start with %g\n", out[n], tokens[n]);
    return out == tokens ? 0 : 1;
}
