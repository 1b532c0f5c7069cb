// Finds the smallest prime factor of each number.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 128;

__global__ void trial_division(const int* numbers, int* factors, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int number = numbers[i];
    int factor = 2;
    while (factor <= number / factor && number % factor != 0) ++factor;
    factors[i] = number % factor == 0 ? factor : number;
}

// The search has a stream of its own, so that it does not hold up the rest of an application.
void smallest_factors(const int* numbers, int* factors, int n) {
    const size_t bytes = n * sizeof(int);
    int *dev_numbers = nullptr, *dev_factors = nullptr;
    cudaStream_t stream;
    CUDA_CHECK(cudaMalloc(&dev_numbers, bytes));
    CUDA_CHECK(cudaMalloc(&dev_factors, bytes));
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

    CUDA_CHECK(cudaMemcpyAsync(dev_numbers, numbers, bytes, cudaMemcpyHostToDevice, stream));
    trial_division<<<(n + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_numbers, dev_factors, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(factors, dev_factors, bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(dev_numbers));
    CUDA_CHECK(cudaFree(dev_factors));
}

int main() {
    const int n = 200;
    const std::vector<int> numbers(n, 30011 * 30013);
    std::vector<int> factors(n);
    smallest_factors(numbers.data(), factors.data(), n);

    int wrong = 0;
    for (int factor : factors) wrong += factor != 30011;
    std::printf("the first factor is %d, expected 30011; %d of %d are wrong\n", factors[0], wrong, n);
    return wrong == 0 ? 0 : 1;
}
