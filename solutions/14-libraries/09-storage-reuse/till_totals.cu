// Adds up the sales and the refunds of each till.
#include <cstdio>
#include <cstdlib>
#include <cub/block/block_reduce.cuh>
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

// Each block takes one till. A refund is a negative amount.
__global__ void add_up(const int* amounts, int* sales, int* refunds, int entries) {
    using BlockReduce = cub::BlockReduce<int, kBlock>;
    __shared__ BlockReduce::TempStorage storage;
    int sold = 0, refunded = 0;
    for (int i = threadIdx.x; i < entries; i += kBlock) {
        const int amount = amounts[blockIdx.x * entries + i];
        sold += max(amount, 0);
        refunded += max(-amount, 0);
    }
    const int all_sold = BlockReduce(storage).Sum(sold);
    __syncthreads();
    const int all_refunded = BlockReduce(storage).Sum(refunded);
    if (threadIdx.x == 0) {
        sales[blockIdx.x] = all_sold;
        refunds[blockIdx.x] = all_refunded;
    }
}

void total_tills(const int* amounts, int* sales, int* refunds, int tills, int entries) {
    int* dev_amounts = device_array(tills * entries, amounts);
    int* dev_sales = device_array<int>(tills);
    int* dev_refunds = device_array<int>(tills);
    add_up<<<tills, kBlock>>>(dev_amounts, dev_sales, dev_refunds, entries);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(sales, dev_sales, tills * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(refunds, dev_refunds, tills * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_amounts));
    CUDA_CHECK(cudaFree(dev_sales));
    CUDA_CHECK(cudaFree(dev_refunds));
}

int main() {
    const int entries = 1000;
    std::vector<int> amounts(entries);
    for (int i = 0; i < entries; ++i) amounts[i] = i % 10 == 0 ? -1 : 5;
    int sales = 0, refunds = 0;
    total_tills(amounts.data(), &sales, &refunds, 1, entries);
    std::printf("sales are %d and refunds %d, and should be 4500 and 100\n", sales, refunds);
    return sales == 4500 && refunds == 100 ? 0 : 1;
}
