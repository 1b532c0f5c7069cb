// One layer of a neural network: a product by cuBLAS, and a kernel that drops what is negative.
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

__global__ void drop_negatives(float* values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] = fmaxf(values[i], 0);
}

void dense_layer(const float* inputs, const float* weights, float* outputs, int m, int k, int n) {
    float* dev_inputs = device_array(m * k, inputs);
    float* dev_weights = device_array(k * n, weights);
    float* dev_outputs = device_array<float>(m * n);
    cublasHandle_t blas;
    check_blas(cublasCreate(&blas));
    const float one = 1, zero = 0;
    check_blas(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, dev_inputs, m, dev_weights, k, &zero,
                           dev_outputs, m));
    drop_negatives<<<(m * n + kBlock - 1) / kBlock, kBlock>>>(dev_outputs, m * n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(outputs, dev_outputs, m * n * sizeof(float), cudaMemcpyDeviceToHost));
    check_blas(cublasDestroy(blas));
    CUDA_CHECK(cudaFree(dev_inputs));
    CUDA_CHECK(cudaFree(dev_weights));
    CUDA_CHECK(cudaFree(dev_outputs));
}

int main() {
    const float inputs[] = {1, 2, 3, 4, 5, 6}, weights[] = {1, 0, 0, 1, 1, -1}, expected[] = {4, 0, 10, 0};
    float outputs[4];
    dense_layer(inputs, weights, outputs, 2, 3, 2);

    int wrong = 0;
    for (int i = 0; i < 4; ++i) wrong += outputs[i] != expected[i];
    std::printf("%d of %d outputs are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
