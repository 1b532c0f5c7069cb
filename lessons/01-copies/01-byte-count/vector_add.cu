// Adds two arrays of floats, element by element.
#include <cstdio>

constexpr int kBlockSize = 256;

__global__ void add(const float* a, const float* b, float* c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void vector_add(const float* a, const float* b, float* c, int n) {
    float *dev_a, *dev_b, *dev_c;
    cudaMalloc(&dev_a, n * sizeof(float));
    cudaMalloc(&dev_b, n * sizeof(float));
    cudaMalloc(&dev_c, n * sizeof(float));

    cudaMemcpy(dev_a, a, n, cudaMemcpyHostToDevice);
    cudaMemcpy(dev_b, b, n, cudaMemcpyHostToDevice);
    add<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_a, dev_b, dev_c, n);
    cudaMemcpy(c, dev_c, n, cudaMemcpyDeviceToHost);

    cudaFree(dev_a);
    cudaFree(dev_b);
    cudaFree(dev_c);
}

int main() {
    constexpr int kCount = 10;
    const float a[kCount] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const float b[kCount] = {10, 20, 30, 40, 50, 60, 70, 80, 90, 100};
    float c[kCount] = {};
    vector_add(a, b, c, kCount);

    int wrong = 0;
    for (int i = 0; i < kCount; ++i) {
        std::printf("%g + %g = %g\n", a[i], b[i], c[i]);
        if (c[i] != a[i] + b[i]) ++wrong;
    }
    std::printf("%d of %d sums are wrong\n", wrong, kCount);
    return wrong == 0 ? 0 : 1;
}
