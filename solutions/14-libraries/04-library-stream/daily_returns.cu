// Adds up the squares of a share's daily changes in price.
#include <cublas_v2.h>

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

void check_blas(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    std::fprintf(stderr, "cuBLAS error %d\n", status);
    std::exit(1);
}

__global__ void find_changes(const float* prices, float* changes, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) changes[i] = prices[i + 1] - prices[i];
}

// There are n changes, and n + 1 prices.
float total_squared_change(const float* prices, int n) {
    float* dev_prices = device_array<float>(n + 1);
    float* dev_changes = device_array<float>(n);
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    cublasHandle_t blas;
    check_blas(cublasCreate(&blas));
    check_blas(cublasSetStream(blas, stream));  // Its work now queues behind the kernel.

    CUDA_CHECK(cudaMemcpyAsync(dev_prices, prices, (n + 1) * sizeof(float), cudaMemcpyHostToDevice, stream));
    find_changes<<<(n + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_prices, dev_changes, n);
    CUDA_CHECK(cudaGetLastError());
    float total = 0;
    check_blas(cublasSdot(blas, n, dev_changes, 1, dev_changes, 1, &total));

    check_blas(cublasDestroy(blas));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(dev_prices));
    CUDA_CHECK(cudaFree(dev_changes));
    return total;
}

int main() {
    const int n = 5000;
    std::vector<float> prices(n + 1);
    for (int i = 0; i <= n; ++i) prices[i] = 100 + i % 2;
    const float total = total_squared_change(prices.data(), n);
    std::printf("the total is %g, and should be %d\n", total, n);
    return total == n ? 0 : 1;
}
