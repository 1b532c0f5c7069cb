// Names that the runtime needs too, and names that the translation turns into references.
#include <stdio.h>

int open = 1, mmap = 2;
__constant__ float getpid[2];

namespace scratch {
extern __shared__ float room[];
}

__global__ void first(float* out) {
    using scratch::room;
    __shared__ float kept;
    kept = 1;
    decltype(kept) copy = kept;
    copy += 1;
    room[0] = kept + copy + getpid[0];
    *out = room[0];
}

template <class T>
__global__ void second(float* out) {
    extern __shared__ unsigned char bytes[];
    *out += bytes[0] = T(pow(*out, 0));
}

int main() {
    float *out, result = 0;
    cudaMalloc(&out, sizeof result);
    first<<<open, 1, sizeof result>>>(out);
    second<int><<<1, 1, mmap>>>(out);
    second<float><<<1, 1, mmap>>>(out);
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(out);
    puts(result == 5 ? "OK" : "WRONG");
}
