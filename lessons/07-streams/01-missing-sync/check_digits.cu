// Works out the check digit of each account number, by Luhn's rule.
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

// Doubles every second digit from the right, adds up all the digits, and tops the sum up to a multiple of ten.
__global__ void luhn(const int* numbers, int* digits, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int sum = 0;
    for (int rest = numbers[i]; rest > 0; rest /= 100) {
        const int doubled = rest % 10 * 2;
        sum += doubled / 10 + doubled % 10 + rest / 10 % 10;
    }
    digits[i] = (10 - sum % 10) % 10;
}

void find_check_digits(const int* numbers, int* digits, int n) {
    int *managed_numbers = nullptr, *managed_digits = nullptr;
    CUDA_CHECK(cudaMallocManaged(&managed_numbers, n * sizeof(int)));
    CUDA_CHECK(cudaMallocManaged(&managed_digits, n * sizeof(int)));
    for (int i = 0; i < n; ++i) {
        managed_numbers[i] = numbers[i];
        managed_digits[i] = -1;
    }
    luhn<<<(n + kBlock - 1) / kBlock, kBlock>>>(managed_numbers, managed_digits, n);
    CUDA_CHECK(cudaGetLastError());
    for (int i = 0; i < n; ++i) digits[i] = managed_digits[i];
    CUDA_CHECK(cudaFree(managed_numbers));
    CUDA_CHECK(cudaFree(managed_digits));
}

int main() {
    const int n = 1000;
    const std::vector<int> numbers(n, 12345678);
    std::vector<int> digits(n);
    find_check_digits(numbers.data(), digits.data(), n);

    int wrong = 0;
    for (int digit : digits) wrong += digit != 2;
    std::printf("the first digit is %d, expected 2; %d of %d are wrong\n", digits[0], wrong, n);
    return wrong == 0 ? 0 : 1;
}
