// The backward pass of an embedding.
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

// One block for each position in the text.
__global__ void send_back(const int* tokens, const float* gradients, float* table, int width) {
    float* row = table + tokens[blockIdx.x] * width;
    const float* gradient = gradients + blockIdx.x * width;
    for (int i = threadIdx.x; i < width; i += kBlock) atomicAdd(&row[i], gradient[i]);  // Words repeat.
}

void embedding_gradient(const int* tokens, const float* gradients, float* table, int length, int words, int width) {
    int* dev_tokens = device_array(length, tokens);
    float* dev_gradients = device_array(length * width, gradients);
    float* dev_table = device_array<float>(words * width);
    CUDA_CHECK(cudaMemset(dev_table, 0, words * width * sizeof(float)));
    send_back<<<length, kBlock>>>(dev_tokens, dev_gradients, dev_table, width);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(table, dev_table, words * width * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_tokens));
    CUDA_CHECK(cudaFree(dev_gradients));
    CUDA_CHECK(cudaFree(dev_table));
}

int main() {
    const int length = 512, words = 300, width = 64;
    std::vector<int> tokens(length);
    for (int i = 0; i < length; ++i) tokens[i] = i % 2 == 0 ? 0 : 1 + i / 2;
    const std::vector<float> gradients(length * width, 1);
    std::vector<float> table(words * width);
    embedding_gradient(tokens.data(), gradients.data(), table.data(), length, words, width);

    std::printf("the commonest word gets %g, and should get %d\n", table[0], length / 2);
    return table[0] == length / 2 ? 0 : 1;
}
