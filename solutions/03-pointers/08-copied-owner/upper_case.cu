// Puts a text into capitals, with a small class that looks after the device's memory.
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

class DeviceText {
public:
    DeviceText(const char* text, int length) : length_(length) {
        CUDA_CHECK(cudaMalloc(&data_, length));
        CUDA_CHECK(cudaMemcpy(data_, text, length, cudaMemcpyHostToDevice));
    }
    ~DeviceText() { cudaFree(data_); }

    // A copy would free the same memory again, so the compiler must refuse to make one.
    DeviceText(const DeviceText&) = delete;
    DeviceText& operator=(const DeviceText&) = delete;

    char* data() const { return data_; }
    int length() const { return length_; }

private:
    char* data_ = nullptr;
    int length_;
};

__global__ void raise_letters(char* text, int length) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < length && text[i] >= 'a' && text[i] <= 'z') text[i] += 'A' - 'a';
}

void capitalise(DeviceText& text) {
    raise_letters<<<(text.length() + kBlockSize - 1) / kBlockSize, kBlockSize>>>(text.data(), text.length());
    CUDA_CHECK(cudaGetLastError());
}

void upper_case(char* text, int length) {
    DeviceText dev_text(text, length);
    capitalise(dev_text);
    CUDA_CHECK(cudaMemcpy(text, dev_text.data(), length, cudaMemcpyDeviceToHost));
}

int main() {
    char sign[] = "Mind the gap";
    upper_case(sign, std::strlen(sign));

    std::printf("The sign says \"%s\" and should say \"MIND THE GAP\"\n", sign);
    return std::strcmp(sign, "MIND THE GAP") == 0 ? 0 : 1;
}
