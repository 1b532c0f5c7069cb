// Probes the error that a misaligned vector load leaves behind.
#include "../try.h"

__global__ void load(const float* from, float* to) {
    float4 v = *(const float4*)from;
    *to = v.x + v.y + v.z + v.w;
}

int main() {
    float* d;
    cudaMalloc(&d, 64);
    cudaMemset(d, 0, 64);
    load<<<1, 1>>>(d + 4, d);
    TRY(cudaDeviceSynchronize());
    load<<<1, 1>>>(d + 1, d);
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemset(d, 0, 4));
    TRY(cudaFree(d));
    return 0;
}
