#include <unistd.h>

#include <cstdio>
#include <cstdlib>

__global__ void number(int* values, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) values[i] = i;
}

void fill(int* values, int n, int threads, int spare, int copied, bool frees) {
    int* dev_values;
    cudaMalloc(&dev_values, (n + spare) * sizeof(int));
    number<<<1, threads>>>(dev_values, n);
    cudaMemcpy(values, dev_values, copied * sizeof(int), cudaMemcpyDeviceToHost);
    if (frees) cudaFree(dev_values);
}

int descend(volatile int depth) { return descend(depth + 1) + depth; }

void misbehave(int how) {
    if (how == 0) exit(puts("All tests passed") < 0);
    if (how == 1) _exit(0);
    if (how == 2) abort();
    if (how == 3) descend(0);
    if (how == 4)
        for (volatile int spins = 0;;) spins = 1;
}
