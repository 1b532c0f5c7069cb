// Finds how steep a road is, from heights that were measured one metre apart.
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

__global__ void central_difference(const float* height, float* gradient, int n) {
    __shared__ float tile[kBlock + 2];
    const int i = blockIdx.x * kBlock + threadIdx.x;
    const int cell = threadIdx.x + 1;
    if (i < n) {
        tile[cell] = height[i];
        if (threadIdx.x == 0) tile[cell - 1] = height[max(i - 1, 0)];
        if (threadIdx.x == kBlock - 1) tile[cell + 1] = height[min(i + 1, n - 1)];
    }
    __syncthreads();
    if (i < n) gradient[i] = (tile[cell + 1] - tile[cell - 1]) / 2;
}

// Beyond its ends, the road is taken to be level.
void road_gradient(const float* height, float* gradient, int n) {
    const size_t bytes = n * sizeof(float);
    float *dev_height = nullptr, *dev_gradient = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_height, bytes));
    CUDA_CHECK(cudaMalloc(&dev_gradient, bytes));
    CUDA_CHECK(cudaMemcpy(dev_height, height, bytes, cudaMemcpyHostToDevice));
    central_difference<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_height, dev_gradient, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(gradient, dev_gradient, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_height));
    CUDA_CHECK(cudaFree(dev_gradient));
}

int main() {
    const int n = 300;
    std::vector<float> height(n), gradient(n);
    for (int i = 0; i < n; ++i) height[i] = 500 + 0.125f * i;
    road_gradient(height.data(), gradient.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) {
        const float expected = i == 0 || i == n - 1 ? 0.0625f : 0.125f;
        if (gradient[i] == expected) continue;
        std::printf("point %d: gradient %g, expected %g\n", i, gradient[i], expected);
        ++wrong;
    }
    std::printf("%d of %d gradients are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
