// Scales a recording so that its loudest sample has size 1.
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

__global__ void divide_by_peak(const float* samples, float* scaled, int n, int peak) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) scaled[i] = samples[i] / fabsf(samples[peak]);
}

void normalise_peak(const float* samples, float* scaled, int n) {
    float* dev_samples = device_array(n, samples);
    float* dev_scaled = device_array<float>(n);
    cublasHandle_t blas;
    check_blas(cublasCreate(&blas));
    int peak = 0;
    check_blas(cublasIsamax(blas, n, dev_samples, 1, &peak));
    divide_by_peak<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_samples, dev_scaled, n,
                                                          peak - 1);  // cuBLAS counts from 1.
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(scaled, dev_scaled, n * sizeof(float), cudaMemcpyDeviceToHost));
    check_blas(cublasDestroy(blas));
    CUDA_CHECK(cudaFree(dev_samples));
    CUDA_CHECK(cudaFree(dev_scaled));
}

int main() {
    const float samples[] = {0.1f, -0.5f, 0.25f, 0.2f};
    float scaled[4];
    normalise_peak(samples, scaled, 4);
    std::printf("the loudest sample is now %g, and should be -1\n", scaled[1]);
    return scaled[1] == -1 ? 0 : 1;
}
