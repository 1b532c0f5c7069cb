// nvcc only warns about these, where a C++ compiler stops.
#include <stdio.h>

__device__ int store_if_aligned(int* p) {
    if ((int)p % 16 != 0) return;
    return *p = 1;
}

__global__ void run(int* p) { store_if_aligned(p); }

// Clang optimises such a function for size, which must not clash with what our passes ask for.
__attribute__((cold)) void say(const char* text) { puts(text); }

int main() {
    int *p, stored = 0;
    cudaMalloc(&p, sizeof stored);
    run<<<1, 1>>>(p);
    cudaMemcpy(&stored, p, sizeof stored, cudaMemcpyDeviceToHost);
    cudaFree(p);
    say(stored == 1 ? "OK" : "WRONG");
}
