// Scores stored vectors by how nearly they point the same way as a query.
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

constexpr int kBlock = 256;
constexpr int kWarps = kBlock / 32;

// Gives every thread the sum of the whole block's values.
__device__ float block_sum(float value) {
    __shared__ float of_warp[kWarps];
    for (int stride = 16; stride > 0; stride /= 2) value += __shfl_down_sync(0xffffffff, value, stride);
    if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
    __syncthreads();
    float sum = 0;
    for (int warp = 0; warp < kWarps; ++warp) sum += of_warp[warp];
    __syncthreads();  // The next call overwrites the array.
    return sum;
}

__global__ void compare(const float* vectors, const float* query, float* likeness, int n) {
    const float* vector = vectors + blockIdx.x * n;
    float dot = 0, squares = 0;
    for (int i = threadIdx.x; i < n; i += kBlock) {
        dot += vector[i] * query[i];
        squares += vector[i] * vector[i];
    }
    dot = block_sum(dot);
    squares = block_sum(squares);
    if (threadIdx.x == 0) likeness[blockIdx.x] = dot / sqrtf(squares);
}

void find_likeness(const float* vectors, const float* query, float* likeness, int count, int n) {
    float* dev_vectors = device_array(count * n, vectors);
    float* dev_query = device_array(n, query);
    float* dev_likeness = device_array<float>(count);
    compare<<<count, kBlock>>>(dev_vectors, dev_query, dev_likeness, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(likeness, dev_likeness, count * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_vectors));
    CUDA_CHECK(cudaFree(dev_query));
    CUDA_CHECK(cudaFree(dev_likeness));
}

int main() {
    const int count = 200, n = 1024;
    const std::vector<float> vectors(count * n, 3), query(n, 1.0f / 32);
    std::vector<float> likeness(count);
    find_likeness(vectors.data(), query.data(), likeness.data(), count, n);

    int wrong = 0;
    for (float score : likeness) wrong += !(std::fabs(score - 1) < 1e-5f);
    std::printf("%d of %d scores are wrong\n", wrong, count);
    return wrong == 0 ? 0 : 1;
}
