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

// Write your kernels here.

void sort_by_field(unsigned* records, int n) {
    unsigned* dev_records = device_array(n, records);
    // Sort dev_records here.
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
