// Sorts the marks of each class with a radix sort, one bit at a time.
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

constexpr int kWarp = 32;
constexpr int kBits = 7;
constexpr unsigned kAllLanes = 0xffffffff;

__global__ void sort_in_warp(int* marks, int n) {
    __shared__ int keys[kWarp];
    const int lane = threadIdx.x;
    int key = lane < n ? marks[blockIdx.x * n + lane] : 0;
    for (int bit = 0; bit < kBits; ++bit) {
        const bool is_one = lane < n && (key >> bit & 1) != 0;
        const unsigned votes = __ballot_sync(kAllLanes, is_one);
        const int ones_before = __popc(votes & ((1u << lane) - 1));
        // The ones keep their order, like the zeros.
        const int place = is_one ? n - __popc(votes) + ones_before : lane - ones_before;
        if (lane < n) keys[place] = key;
        __syncwarp();
        if (lane < n) key = keys[lane];
        __syncwarp();
    }
    if (lane < n) marks[blockIdx.x * n + lane] = key;
}

void sort_classes(int* marks, int classes, int pupils) {
    int* dev_marks = device_array(classes * pupils, marks);
    sort_in_warp<<<classes, kWarp>>>(dev_marks, pupils);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(marks, dev_marks, classes * pupils * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_marks));
}

int main() {
    const int pupils = 25;
    int marks[pupils];
    for (int i = 0; i < pupils; ++i) marks[i] = i * 7 % pupils * 4;
    sort_classes(marks, 1, pupils);

    int wrong = 0;
    for (int i = 0; i < pupils; ++i) wrong += marks[i] != 4 * i;
    std::printf("%d of %d places are wrong\n", wrong, pupils);
    return wrong == 0 ? 0 : 1;
}
