// Encrypts a message by moving each small letter some places along the alphabet.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__device__ char shifted(char letter, int places) {
    if (letter < 'a' || letter > 'z') return letter;
    return 'a' + (letter - 'a' + places) % 26;
}

__global__ void shift_letters(char* text, int length, int places) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    text[i] = shifted(text[i], places);
}

void caesar_shift(char* text, int length, int places) {
    char* dev_text;
    CUDA_CHECK(cudaMalloc(&dev_text, length));
    CUDA_CHECK(cudaMemcpy(dev_text, text, length, cudaMemcpyHostToDevice));

    const int blocks = (length + kBlockSize - 1) / kBlockSize;
    shift_letters<<<blocks, kBlockSize>>>(dev_text, length, places);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(text, dev_text, length, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_text));
}

int main() {
    char message[] = "meet me at the zoo";
    const char expected[] = "phhw ph dw wkh crr";
    caesar_shift(message, std::strlen(message), 3);

    std::printf("The cipher is \"%s\" and should be \"%s\"\n", message, expected);
    return std::strcmp(message, expected) == 0 ? 0 : 1;
}
