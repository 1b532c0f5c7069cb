// Tabulates the distance from every home to every shop, along a grid of streets.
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

constexpr int kBlock = 32;
constexpr int kPerThread = 4;

// One row of blocks for each home.
__global__ void walk(const int2* homes, const int2* shops, int* table, int shop_count) {
    const int2 home = homes[blockIdx.y];
    const int first = blockIdx.x * kBlock + threadIdx.x;
    for (int step = 0; step < kPerThread; ++step) {
        const int column = first + step * kBlock;
        if (column >= shop_count) return;
        const int2 shop = shops[column];
        table[blockIdx.y * shop_count + column] = abs(shop.x - home.x) + abs(shop.y - home.y);
    }
}

void distance_table(const int2* homes, const int2* shops, int* table, int home_count, int shop_count) {
    int2* dev_homes = device_array(home_count, homes);
    int2* dev_shops = device_array(shop_count, shops);
    int* dev_table = device_array<int>(home_count * shop_count);
    const int per_block = kBlock * kPerThread;
    const dim3 grid((shop_count + per_block - 1) / per_block, home_count);
    walk<<<grid, kBlock>>>(dev_homes, dev_shops, dev_table, shop_count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(table, dev_table, home_count * shop_count * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_homes));
    CUDA_CHECK(cudaFree(dev_shops));
    CUDA_CHECK(cudaFree(dev_table));
}

int main() {
    const int n = 500;
    const int2 home{0, 7};
    std::vector<int2> shops(n);
    for (int i = 0; i < n; ++i) shops[i] = {i, 0};
    std::vector<int> table(n);
    distance_table(&home, shops.data(), table.data(), 1, n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += table[i] != i + 7;
    std::printf("%d of %d distances are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
