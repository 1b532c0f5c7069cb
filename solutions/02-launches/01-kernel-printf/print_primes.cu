// Prints the primes in a range. Each thread tests one number.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 64;

__device__ bool is_prime(int number) {
    for (int divisor = 2; divisor * divisor <= number; ++divisor) {
        if (number % divisor == 0) return false;
    }
    return number >= 2;
}

__global__ void report_primes(int first, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && is_prime(first + i)) printf("%d is prime\n", first + i);
}

void print_primes(int first, int count) {
    report_primes<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize>>>(first, count);
    CUDA_CHECK(cudaGetLastError());
    // A kernel's output stays in a buffer on the device until the host waits for it.
    CUDA_CHECK(cudaDeviceSynchronize());
}

int main() {
    std::printf("There are five primes from 100 to 119:\n");
    print_primes(100, 20);

    const bool complete = cudaStreamQuery(0) == cudaSuccess;
    std::printf("%s\n", complete ? "End of the list" : "The list is not complete");
    return complete ? 0 : 1;
}
