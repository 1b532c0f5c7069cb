// Finds the cross-entropy loss of each example, in one pass over its scores.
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

constexpr int kBlock = 64;

// `scores` is words by examples.
__global__ void cross_entropy(const float* scores, const int* answers, float* losses, int words, int examples) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= examples) return;
    float top = -INFINITY, sum = 0;
    for (int word = 0; word < words; ++word) {
        const float score = scores[word * examples + i];
        const float new_top = fmaxf(top, score);
        sum *= expf(top - new_top);  // The earlier terms were measured against the old maximum.
        sum += expf(score - new_top);
        top = new_top;
    }
    losses[i] = top - scores[answers[i] * examples + i] + logf(sum);
}

void find_losses(const float* scores, const int* answers, float* losses, int words, int examples) {
    float* dev_scores = device_array(words * examples, scores);
    int* dev_answers = device_array(examples, answers);
    float* dev_losses = device_array<float>(examples);
    cross_entropy<<<(examples + kBlock - 1) / kBlock, kBlock>>>(dev_scores, dev_answers, dev_losses, words, examples);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(losses, dev_losses, examples * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_scores));
    CUDA_CHECK(cudaFree(dev_answers));
    CUDA_CHECK(cudaFree(dev_losses));
}

int main() {
    // The same three scores, falling in one example and rising in the other.
    const float scores[] = {3, 1, 2, 2, 1, 3};
    const int answers[] = {0, 2};
    float losses[2];
    find_losses(scores, answers, losses, 3, 2);
    std::printf("the losses are %.4f and %.4f, and both should be 0.4076\n", losses[0], losses[1]);
    return std::fabs(losses[0] - 0.4076f) < 1e-4f && std::fabs(losses[1] - 0.4076f) < 1e-4f ? 0 : 1;
}
