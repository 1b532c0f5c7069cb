#include "histogram.h"

__global__ void count(const unsigned char* values, int n, int* counts) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
#ifdef WITH_BUG
    counts[bin_of(values[i])] += 1;
#else
    atomicAdd(&counts[bin_of(values[i])], 1);
#endif
}

void count_on_device(const unsigned char* values, int n, int* counts) {
    unsigned char* dev_values;
    int* dev_counts;
    cudaMalloc(&dev_values, n);
    cudaMalloc(&dev_counts, BINS * sizeof(int));
    cudaMemcpy(dev_values, values, n, cudaMemcpyHostToDevice);
    cudaMemset(dev_counts, 0, BINS * sizeof(int));
    count<<<(n + 127) / 128, 128>>>(dev_values, n, dev_counts);
    cudaMemcpy(counts, dev_counts, BINS * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(dev_values);
    cudaFree(dev_counts);
}
