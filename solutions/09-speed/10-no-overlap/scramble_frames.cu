// Scrambles a long video, a chunk at a time.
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

constexpr int kBlock = 256;
constexpr int kStreams = 2;

__global__ void mix_bits(unsigned* words, int n, unsigned key) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) words[i] = (words[i] ^ key) * 2654435761u;
}

// `pinned` is pinned host memory.
void scramble_pinned(unsigned* pinned, int n, int chunk, unsigned key) {
    unsigned* dev_words = device_array<unsigned>(n);
    cudaStream_t streams[kStreams];
    for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
    for (int first = 0; first < n; first += chunk) {
        const cudaStream_t stream = streams[first / chunk % kStreams];
        const int count = std::min(chunk, n - first);
        const size_t bytes = count * sizeof(unsigned);
        CUDA_CHECK(cudaMemcpyAsync(dev_words + first, pinned + first, bytes, cudaMemcpyHostToDevice, stream));
        mix_bits<<<(count + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_words + first, count, key);
        // The host goes straight on to the next chunk.
        CUDA_CHECK(cudaMemcpyAsync(pinned + first, dev_words + first, bytes, cudaMemcpyDeviceToHost, stream));
    }
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(dev_words));
}

void scramble(unsigned* words, int n, int chunk, unsigned key) {
    CUDA_CHECK(cudaHostRegister(words, n * sizeof(unsigned), cudaHostRegisterDefault));
    scramble_pinned(words, n, chunk, key);
    CUDA_CHECK(cudaHostUnregister(words));
}

int main() {
    const int n = 100000;
    std::vector<unsigned> words(n, 6);
    scramble(words.data(), n, 16384, 7);

    int wrong = 0;
    for (unsigned word : words) wrong += word != 2654435761u;
    std::printf("%d of %d words are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
