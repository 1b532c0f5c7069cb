// Lists the loans that are overdue.
#include <algorithm>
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

constexpr int kBlock = 128;
constexpr unsigned kAllLanes = 0xffffffff;

__global__ void pick_overdue(const int* due, int* overdue, int* count, int n, int today) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int lane = threadIdx.x % 32;
    const bool is_late = i < n && due[i] < today;
    const unsigned votes = __ballot_sync(kAllLanes, is_late);
    int first = 0;
    if (lane == 0) first = atomicAdd(count, __popc(votes));
    first = __shfl_sync(kAllLanes, first, 0);
    const int rank = __popc(votes & ((1u << lane) - 1));  // Only the lower lanes that store take a slot.
    if (is_late) overdue[first + rank] = i;
}

// `overdue` has room for all n loans.
int list_overdue(const int* due, int* overdue, int n, int today) {
    int count = 0;
    int* dev_due = device_array(n, due);
    int* dev_overdue = device_array<int>(n);
    int* dev_count = device_array(1, &count);
    pick_overdue<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_due, dev_overdue, dev_count, n, today);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&count, dev_count, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(overdue, dev_overdue, count * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_due));
    CUDA_CHECK(cudaFree(dev_overdue));
    CUDA_CHECK(cudaFree(dev_count));
    return count;
}

int main() {
    const int n = 300;
    std::vector<int> due(n), overdue(n);
    for (int i = 0; i < n; ++i) due[i] = i % 3 == 0 ? 5 : 20;
    const int count = list_overdue(due.data(), overdue.data(), n, 10);

    std::sort(overdue.begin(), overdue.begin() + count);
    int wrong = std::abs(count - n / 3);
    for (int i = 0; i < count; ++i) wrong += overdue[i] != 3 * i;
    std::printf("%d of %d entries are wrong\n", wrong, n / 3);
    return wrong == 0 ? 0 : 1;
}
