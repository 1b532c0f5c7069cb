// nvcc only warns about these, where a C++ compiler stops.
#include <stdio.h>

__device__ int store_if_aligned(int* p) {
    if ((int)p % 16 != 0) return;
    return *p = 1;
}

__global__ void run(int* p) { store_if_aligned(p); }

int main() {
    int *p, stored = 0;
    cudaMalloc(&p, sizeof stored);
    run<<<1, 1>>>(p);
    cudaMemcpy(&stored, p, sizeof stored, cudaMemcpyDeviceToHost);
    cudaFree(p);
    puts(stored == 1 ? "OK" : "WRONG");
}
