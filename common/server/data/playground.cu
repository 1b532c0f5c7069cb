// Any CUDA program can go here. Step through this one to watch it sum.
#include <cstdio>

constexpr int kCount = 16;

__global__ void sum(const int* numbers, int* total) {
    __shared__ int partial[kCount];
    const int t = threadIdx.x;
    partial[t] = numbers[t];
    __syncthreads();
    for (int half = kCount / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0) *total = partial[0];
}

int main() {
    int *numbers, *total;
    cudaMallocManaged(&numbers, kCount * sizeof(int));
    cudaMallocManaged(&total, sizeof(int));
    for (int i = 0; i < kCount; ++i) numbers[i] = i + 1;

    sum<<<1, kCount>>>(numbers, total);
    cudaDeviceSynchronize();
    std::printf("1 + 2 + ... + %d = %d\n", kCount, *total);

    cudaFree(numbers);
    cudaFree(total);
}
