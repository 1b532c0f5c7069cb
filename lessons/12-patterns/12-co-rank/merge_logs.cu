// Merges the logs of two servers into one, in order of time.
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

constexpr int kBlock = 64;
constexpr int kPerThread = 4;

struct Line {
    int time, message;
};

// How many of the first k merged lines come from `a`.
__device__ int co_rank(int k, const Line* a, int m, const Line* b, int n) {
    int low = max(0, k - n), high = min(k, m);
    while (low < high) {
        const int i = (low + high) / 2;
        if (a[i].time <= b[k - i - 1].time) {
            low = i + 1;
        } else {
            high = i;
        }
    }
    return low;
}

__global__ void merge_pieces(const Line* a, int m, const Line* b, int n, Line* merged) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * kPerThread;
    if (first >= m + n) return;
    int i = co_rank(first, a, m, b, n), j = first - i;
    for (int k = first; k < min(first + kPerThread, m + n); ++k) {
        const bool from_a = j == n || (i < m && a[i].time < b[j].time);
        merged[k] = from_a ? a[i++] : b[j++];
    }
}

void merge_logs(const Line* a, int m, const Line* b, int n, Line* merged) {
    Line* dev_a = device_array(m, a);
    Line* dev_b = device_array(n, b);
    Line* dev_merged = device_array<Line>(m + n);
    const int per_block = kBlock * kPerThread;
    merge_pieces<<<(m + n + per_block - 1) / per_block, kBlock>>>(dev_a, m, dev_b, n, dev_merged);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(merged, dev_merged, (m + n) * sizeof(Line), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_a));
    CUDA_CHECK(cudaFree(dev_b));
    CUDA_CHECK(cudaFree(dev_merged));
}

int main() {
    const Line a[] = {{1, 0}, {2, 1}, {2, 2}, {2, 3}}, b[] = {{2, 4}, {2, 5}, {3, 6}};
    Line merged[7];
    merge_logs(a, 4, b, 3, merged);

    int wrong = 0;
    for (int k = 0; k < 7; ++k) {
        std::printf("%d ", merged[k].message);
        wrong += merged[k].message != k;
    }
    std::printf("\n");
    std::printf("%d of %d lines are wrong\n", wrong, 7);
    return wrong == 0 ? 0 : 1;
}
