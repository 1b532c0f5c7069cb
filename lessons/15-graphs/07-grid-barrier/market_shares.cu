// Finds each firm's share of a market, in one cooperative launch.
#include <cooperative_groups.h>

#include <cmath>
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

namespace cg = cooperative_groups;

constexpr int kBlock = 64;
constexpr int kBlocks = 4;

__global__ void find_shares(const int* sales, float* shares, int* total, int n) {
    const cg::grid_group grid = cg::this_grid();
    const cg::thread_block block = cg::this_thread_block();
    const int first = blockIdx.x * block.size() + block.thread_rank();
    int own = 0;
    for (int i = first; i < n; i += grid.size()) own += sales[i];
    atomicAdd(total, own);
    block.sync();
    for (int i = first; i < n; i += grid.size()) shares[i] = 100.0f * sales[i] / *total;
}

void market_shares(const int* sales, float* shares, int n) {
    const int zero = 0;
    int* dev_sales = device_array(n, sales);
    float* dev_shares = device_array<float>(n);
    int* dev_total = device_array(1, &zero);
    void* arguments[] = {&dev_sales, &dev_shares, &dev_total, &n};
    CUDA_CHECK(cudaLaunchCooperativeKernel(find_shares, kBlocks, kBlock, arguments));
    CUDA_CHECK(cudaMemcpy(shares, dev_shares, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_sales));
    CUDA_CHECK(cudaFree(dev_shares));
    CUDA_CHECK(cudaFree(dev_total));
}

int main() {
    const int n = 1000;
    const std::vector<int> sales(n, 7);
    std::vector<float> shares(n);
    market_shares(sales.data(), shares.data(), n);

    double sum = 0;
    for (float share : shares) sum += share;
    std::printf("the shares add up to %.1f%%\n", sum);
    return std::fabs(sum - 100) < 0.01 ? 0 : 1;
}
