// A stable radix sort of records by a small key.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>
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

constexpr int kBits = 6;
constexpr int kShift = 8;
constexpr unsigned kOffset = 5;

__host__ __device__ unsigned key_of(unsigned record) { return ((record >> kShift) + kOffset) % (1u << kBits); }

constexpr int kWarp = 32;  // A block is one warp, so a ballot scans it.
constexpr unsigned kAllLanes = 0xffffffff;

__device__ bool has_bit(unsigned record, int bit) { return (key_of(record) >> bit & 1) != 0; }

__global__ void count_ones(const unsigned* records, int* counts, int n, int bit) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned votes = __ballot_sync(kAllLanes, i < n && has_bit(records[i], bit));
    if (threadIdx.x == 0) counts[blockIdx.x] = __popc(votes);
}

// An inclusive scan in place, by one warp.
__global__ void scan_counts(int* counts, int blocks) {
    int carry = 0;
    for (int first = 0; first < blocks; first += kWarp) {
        const int i = first + threadIdx.x;
        int sum = i < blocks ? counts[i] : 0;
        for (int stride = 1; stride < kWarp; stride *= 2) {
            const int lower = __shfl_up_sync(kAllLanes, sum, stride);
            if (threadIdx.x >= stride) sum += lower;
        }
        if (i < blocks) counts[i] = carry + sum;
        carry += __shfl_sync(kAllLanes, sum, kWarp - 1);
    }
}

__global__ void move_records(const unsigned* records, unsigned* moved, const int* counts, int n, int bit) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned record = i < n ? records[i] : 0;
    const bool is_one = i < n && has_bit(record, bit);
    const unsigned votes = __ballot_sync(kAllLanes, is_one);
    const int ones_before = counts[blockIdx.x] - __popc(votes >> threadIdx.x);
    const int zeros = n - counts[gridDim.x - 1];
    if (i < n) moved[is_one ? zeros + ones_before : i - ones_before] = record;
}

void sort_by_field(unsigned* records, int n) {
    unsigned* dev_records = device_array(n, records);
    const int blocks = (n + kWarp - 1) / kWarp;
    unsigned* dev_moved = device_array<unsigned>(n);
    int* dev_counts = device_array<int>(blocks);
    for (int bit = 0; bit < kBits; ++bit) {
        count_ones<<<blocks, kWarp>>>(dev_records, dev_counts, n, bit);
        scan_counts<<<1, kWarp>>>(dev_counts, blocks);
        move_records<<<blocks, kWarp>>>(dev_records, dev_moved, dev_counts, n, bit);
        std::swap(dev_records, dev_moved);
    }
    CUDA_CHECK(cudaFree(dev_moved));
    CUDA_CHECK(cudaFree(dev_counts));
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(records, dev_records, n * sizeof(unsigned), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_records));
}

int main() {
    const int n = 1000;
    std::vector<unsigned> records(n);
    for (int i = 0; i < n; ++i) records[i] = i * 2654435761u;
    auto expected = records;
    std::stable_sort(expected.begin(), expected.end(), [](unsigned a, unsigned b) { return key_of(a) < key_of(b); });
    sort_by_field(records.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += records[i] != expected[i];
    std::printf("%d of %d records are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
