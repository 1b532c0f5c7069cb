// Estimates pi from random darts, a batch at a time.
#include <curand.h>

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

constexpr int kBlock = 128;

void check_random(curandStatus_t status) {
    if (status == CURAND_STATUS_SUCCESS) return;
    std::fprintf(stderr, "cuRAND error %d\n", status);
    std::exit(1);
}

__global__ void count_hits(const float* numbers, int* hits, int darts) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= darts) return;
    const float x = numbers[i], y = numbers[darts + i];
    if (x * x + y * y <= 1) atomicAdd(hits, 1);
}

void throw_darts(int* hits, int batches, int darts, unsigned long long seed) {
    float* dev_numbers = device_array<float>(2 * darts);
    int* dev_hits = device_array<int>(batches);
    CUDA_CHECK(cudaMemset(dev_hits, 0, batches * sizeof(int)));
    for (int batch = 0; batch < batches; ++batch) {
        curandGenerator_t generator;
        check_random(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
        check_random(curandSetPseudoRandomGeneratorSeed(generator, seed));
        check_random(curandGenerateUniform(generator, dev_numbers, 2 * darts));
        count_hits<<<(darts + kBlock - 1) / kBlock, kBlock>>>(dev_numbers, dev_hits + batch, darts);
        CUDA_CHECK(cudaGetLastError());
        check_random(curandDestroyGenerator(generator));
    }
    CUDA_CHECK(cudaMemcpy(hits, dev_hits, batches * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_numbers));
    CUDA_CHECK(cudaFree(dev_hits));
}

int main() {
    const int batches = 100, darts = 1000;
    std::vector<int> hits(batches);
    throw_darts(hits.data(), batches, darts, 7);

    int total = 0, repeats = 0;
    for (int count : hits) {
        total += count;
        repeats += count == hits[0];
    }
    std::printf("pi is about %.4f; %d of %d batches have the same count\n", 4.0 * total / (batches * darts), repeats,
                batches);
    return repeats < batches / 2 ? 0 : 1;
}
