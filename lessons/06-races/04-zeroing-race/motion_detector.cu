// Counts the pixels that changed between two frames from a camera.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 256;
constexpr int kNoise = 20;  // A change of this much or less is ignored.

__global__ void compare(const unsigned char* before, const unsigned char* after, int* changed, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) *changed = 0;
    __syncthreads();
    if (i < n && abs(after[i] - before[i]) > kNoise) atomicAdd(changed, 1);
}

int count_changed(const unsigned char* before, const unsigned char* after, int n) {
    unsigned char *dev_before = nullptr, *dev_after = nullptr;
    int* dev_changed = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_before, n));
    CUDA_CHECK(cudaMalloc(&dev_after, n));
    CUDA_CHECK(cudaMalloc(&dev_changed, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_before, before, n, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_after, after, n, cudaMemcpyHostToDevice));
    compare<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_before, dev_after, dev_changed, n);
    CUDA_CHECK(cudaGetLastError());
    int changed = 0;
    CUDA_CHECK(cudaMemcpy(&changed, dev_changed, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_before));
    CUDA_CHECK(cudaFree(dev_after));
    CUDA_CHECK(cudaFree(dev_changed));
    return changed;
}

int main() {
    const int n = 640 * 480;
    std::vector<unsigned char> before(n, 100), after(n, 105);
    for (int i = 0; i < n; i += 2) after[i] = 200;
    const int changed = count_changed(before.data(), after.data(), n);
    std::printf("%d pixels changed, expected %d\n", changed, n / 2);
    return changed == n / 2 ? 0 : 1;
}
