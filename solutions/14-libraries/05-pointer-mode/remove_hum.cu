// Takes a known hum out of a recording, and sets its volume.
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

void check_blas(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    std::fprintf(stderr, "cuBLAS error %d\n", status);
    std::exit(1);
}

__global__ void negate(float* number) { *number = -*number; }

void remove_hum(float* sound, const float* hum, int n, float gain) {
    float* dev_sound = device_array(n, sound);
    float* dev_hum = device_array(n, hum);
    float* dev_amount = device_array<float>(1);
    cublasHandle_t blas;
    check_blas(cublasCreate(&blas));

    check_blas(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    check_blas(cublasSdot(blas, n, dev_sound, 1, dev_hum, 1, dev_amount));
    negate<<<1, 1>>>(dev_amount);
    CUDA_CHECK(cudaGetLastError());
    check_blas(cublasSaxpy(blas, n, dev_amount, dev_hum, 1, dev_sound, 1));
    check_blas(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));  // `gain` is on the host.
    check_blas(cublasSscal(blas, n, &gain, dev_sound, 1));

    CUDA_CHECK(cudaMemcpy(sound, dev_sound, n * sizeof(float), cudaMemcpyDeviceToHost));
    check_blas(cublasDestroy(blas));
    CUDA_CHECK(cudaFree(dev_sound));
    CUDA_CHECK(cudaFree(dev_hum));
    CUDA_CHECK(cudaFree(dev_amount));
}

int main() {
    const float hum[] = {0.5f, -0.5f, 0.5f, -0.5f};
    float sound[] = {4, -2, 4, -2};
    remove_hum(sound, hum, 4, 2);

    int wrong = 0;
    for (float sample : sound) wrong += sample != 2;
    std::printf("%d of %d samples are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
