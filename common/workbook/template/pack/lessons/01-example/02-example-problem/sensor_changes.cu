// Works out how much each reading of a sensor differs from the one before.
#include <cstdio>

__global__ void subtract_neighbours(const int* readings, int* changes, int n) {
    // TODO: write one element of `changes` in each thread.
}

void find_changes(const int* readings, int* changes, int n) {
    int *dev_readings, *dev_changes;
    size_t bytes = n * sizeof(int);
    cudaMalloc(&dev_readings, bytes);
    cudaMalloc(&dev_changes, bytes);
    cudaMemcpy(dev_readings, readings, bytes, cudaMemcpyHostToDevice);
    // TODO: launch the kernel.
    cudaMemcpy(changes, dev_changes, bytes, cudaMemcpyDeviceToHost);
    cudaFree(dev_readings);
    cudaFree(dev_changes);
}

int main() {
    int readings[] = {10, 12, 11, 15}, changes[4];
    find_changes(readings, changes, 4);
    for (int change : changes) printf("%d\n", change);
}
