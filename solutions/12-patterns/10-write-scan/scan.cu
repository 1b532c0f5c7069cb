// An inclusive scan of an array of any length.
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

constexpr int kStart = 10;
constexpr int kScale = 2;

constexpr int kBlock = 128;

// Scans each tile in place, and stores its total.
__global__ void scan_tiles(int* data, int* totals, int n) {
    __shared__ int tile[kBlock];
    const int t = threadIdx.x, i = blockIdx.x * kBlock + t;
    int sum = i < n ? data[i] : 0;
    for (int stride = 1; stride < kBlock; stride *= 2) {
        tile[t] = sum;
        __syncthreads();
        if (t >= stride) sum += tile[t - stride];
        __syncthreads();
    }
    if (i < n) data[i] = sum;
    if (t == kBlock - 1) totals[blockIdx.x] = sum;
}

__global__ void add_earlier_tiles(int* data, const int* totals, int n, int start, int scale) {
    __shared__ int earlier;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) earlier = blockIdx.x == 0 ? 0 : totals[blockIdx.x - 1];
    __syncthreads();
    if (i < n) data[i] = start + scale * (earlier + data[i]);
}

void scan_in_place(int* dev_data, int n, int start, int scale) {
    const int tiles = (n + kBlock - 1) / kBlock;
    int* dev_totals = device_array<int>(tiles);
    scan_tiles<<<tiles, kBlock>>>(dev_data, dev_totals, n);
    if (tiles > 1) scan_in_place(dev_totals, tiles, 0, 1);
    add_earlier_tiles<<<tiles, kBlock>>>(dev_data, dev_totals, n, start, scale);
    CUDA_CHECK(cudaFree(dev_totals));
}

void scan(const int* values, int* sums, int n) {
    int* dev_sums = device_array(n, values);
    scan_in_place(dev_sums, n, kStart, kScale);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(sums, dev_sums, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_sums));
}

int main() {
    const int n = 20000;
    const std::vector<int> ones(n, 1);
    std::vector<int> sums(n);
    scan(ones.data(), sums.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += sums[i] != kStart + kScale * (i + 1);
    std::printf("%d of %d sums are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
