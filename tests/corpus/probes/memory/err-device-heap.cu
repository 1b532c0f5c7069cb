// Probes what the host's calls do with memory that a kernel allocated.
#include "../try.h"

__global__ void allocate(int** result) {
    *result = static_cast<int*>(malloc(64));
    **result = 7;
}

int main() {
    int** heap;
    int* plain;
    int value = 0;
    cudaMallocManaged(&heap, sizeof(int*));
    cudaMalloc(&plain, 64);
    allocate<<<1, 1>>>(heap);
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemcpy(&value, *heap, 4, cudaMemcpyDeviceToHost));
    SHOW(value);
    TRY(cudaMemcpy(*heap, &value, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(plain, *heap, 4, cudaMemcpyDeviceToDevice));
    TRY(cudaMemset(*heap, 0, 4));
    TRY(cudaDeviceSynchronize());
}
