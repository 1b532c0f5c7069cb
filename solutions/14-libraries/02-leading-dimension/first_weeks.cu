// Weighs the marks of a term's first weeks.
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

__global__ void cap(float* totals, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) totals[i] = fminf(totals[i], 100);
}

void weighted_marks(const float* marks, const float* weights, float* totals, int students, int term, int weeks) {
    float* dev_marks = device_array(students * term, marks);
    float* dev_weights = device_array(weeks, weights);
    float* dev_totals = device_array<float>(students);
    cublasHandle_t blas;
    check_blas(cublasCreate(&blas));
    const float one = 1, zero = 0;
    // Students are a whole term apart, however few weeks are used.
    check_blas(
        cublasSgemv(blas, CUBLAS_OP_T, weeks, students, &one, dev_marks, term, dev_weights, 1, &zero, dev_totals, 1));
    cap<<<(students + kBlock - 1) / kBlock, kBlock>>>(dev_totals, students);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(totals, dev_totals, students * sizeof(float), cudaMemcpyDeviceToHost));
    check_blas(cublasDestroy(blas));
    CUDA_CHECK(cudaFree(dev_marks));
    CUDA_CHECK(cudaFree(dev_weights));
    CUDA_CHECK(cudaFree(dev_totals));
}

int main() {
    const float marks[] = {10, 20, 30, 40, 50, 60, 70, 80}, weights[] = {0.5f, 0.5f};
    float totals[2];
    weighted_marks(marks, weights, totals, 2, 4, 2);
    std::printf("the marks are %g and %g, and should be 15 and 55\n", totals[0], totals[1]);
    return totals[0] == 15 && totals[1] == 55 ? 0 : 1;
}
