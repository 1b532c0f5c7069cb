// c = kFirst * a + kSecond * b
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr float kFirst = 2;
constexpr float kSecond = 3;

constexpr int kBlock = 256;

__global__ void combine(const float* a, const float* b, float* c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = kFirst * a[i] + kSecond * b[i];
}

void scaled_add(const float* a, const float* b, float* c, int n) {
    const size_t bytes = n * sizeof(float);
    float *dev_a = nullptr, *dev_b = nullptr, *dev_c = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_a, bytes));
    CUDA_CHECK(cudaMalloc(&dev_b, bytes));
    CUDA_CHECK(cudaMalloc(&dev_c, bytes));
    CUDA_CHECK(cudaMemcpy(dev_a, a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_b, b, bytes, cudaMemcpyHostToDevice));
    combine<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_a, dev_b, dev_c, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(c, dev_c, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_a));
    CUDA_CHECK(cudaFree(dev_b));
    CUDA_CHECK(cudaFree(dev_c));
}

int main() {
    const int n = 1000;
    std::vector<float> a(n), b(n, 1), c(n);
    for (int i = 0; i < n; ++i) a[i] = i;
    scaled_add(a.data(), b.data(), c.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += c[i] != kFirst * i + kSecond;
    std::printf("%d of %d results are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
