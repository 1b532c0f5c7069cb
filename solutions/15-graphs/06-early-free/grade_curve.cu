// Puts exam marks through a table, with memory that is allocated in stream order.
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
constexpr int kLevels = 101;

__global__ void look_up(int* marks, const int* curve, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) marks[i] = curve[marks[i]];
}

void curve_marks(int* marks, const int* curve, int n) {
    int* dev_marks = device_array(n, marks);
    cudaStream_t loader, worker;
    CUDA_CHECK(cudaStreamCreate(&loader));
    CUDA_CHECK(cudaStreamCreate(&worker));
    cudaEvent_t loaded;
    CUDA_CHECK(cudaEventCreate(&loaded));

    int* dev_curve = nullptr;
    CUDA_CHECK(cudaMallocAsync(&dev_curve, kLevels * sizeof(int), loader));
    CUDA_CHECK(cudaMemcpyAsync(dev_curve, curve, kLevels * sizeof(int), cudaMemcpyHostToDevice, loader));
    CUDA_CHECK(cudaEventRecord(loaded, loader));
    CUDA_CHECK(cudaStreamWaitEvent(worker, loaded));
    look_up<<<(n + kBlock - 1) / kBlock, kBlock, 0, worker>>>(dev_marks, dev_curve, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFreeAsync(dev_curve, worker));  // In the stream of its last reader.
    CUDA_CHECK(cudaMemcpyAsync(marks, dev_marks, n * sizeof(int), cudaMemcpyDeviceToHost, worker));
    CUDA_CHECK(cudaDeviceSynchronize());

    CUDA_CHECK(cudaEventDestroy(loaded));
    CUDA_CHECK(cudaStreamDestroy(loader));
    CUDA_CHECK(cudaStreamDestroy(worker));
    CUDA_CHECK(cudaFree(dev_marks));
}

int main() {
    const int n = 5000;
    std::vector<int> curve(kLevels), marks(n);
    for (int mark = 0; mark < kLevels; ++mark) curve[mark] = 50 + mark / 2;
    for (int i = 0; i < n; ++i) marks[i] = i % kLevels;
    curve_marks(marks.data(), curve.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += marks[i] != curve[i % kLevels];
    std::printf("%d of %d marks are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
