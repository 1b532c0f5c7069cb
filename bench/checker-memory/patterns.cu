// Ways of touching memory that cost the race check more than a plain stream does. Run with a kernel's name.
// The program's own data is 64 MiB: two arrays of 16 MiB, on the host and on the device.
#include <cstring>
#include <vector>

constexpr int kCount = 1 << 22;

__device__ int own_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ float neighbours(const float* in, int i) { return in[i] + in[i ^ 1] + in[i ^ 2]; }

__global__ void stencil(float* in, float* out) { out[own_index()] = neighbours(in, own_index()); }

__global__ void shuffles(float* in, float* out) {
    out[own_index()] = __shfl_xor_sync(~0U, neighbours(in, own_index()), 1);
}

__global__ void fences(float* in, float* out) {
    out[own_index()] = neighbours(in, own_index());
    __threadfence();
}

__global__ void write_then_share(float* in, float* out) {
    in[own_index()] = 1;
    __syncthreads();
    out[own_index()] = neighbours(in, own_index());
}

__global__ void same_value(float* in, float* out) {
    for (int other = 0; other < 3; ++other) in[own_index() ^ other] = 1;
    out[own_index()] = 0;
}

__global__ void bytes(float* in, float* out) {
    for (int part = 0; part < 4; ++part) {
        const int at = part * kCount + own_index();
        reinterpret_cast<char*>(out)[at] = reinterpret_cast<char*>(in)[at];
    }
}

int main(int, char** words) {
    const size_t size = kCount * sizeof(float);
    std::vector<float> input(kCount), output(kCount);
    float *in, *out;
    cudaMalloc(&in, size);
    cudaMalloc(&out, size);
    cudaMemcpy(in, input.data(), size, cudaMemcpyHostToDevice);

    const struct {
        const char* name;
        void (*kernel)(float*, float*);
    } patterns[] = {{"stencil", stencil},       {"shuffles", shuffles},
                    {"fences", fences},         {"write_then_share", write_then_share},
                    {"same_value", same_value}, {"bytes", bytes}};
    for (const auto& pattern : patterns) {
        if (std::strcmp(pattern.name, words[1]) == 0) pattern.kernel<<<kCount / 256, 256>>>(in, out);
    }
    cudaMemcpy(output.data(), out, size, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    return output[0] != output[1];
}
