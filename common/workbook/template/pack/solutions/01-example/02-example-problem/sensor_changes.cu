// Works out how much each reading of a sensor differs from the one before.
#include <cstdio>

__global__ void subtract_neighbours(const int* readings, int* changes, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) changes[i] = i == 0 ? 0 : readings[i] - readings[i - 1];
}

void find_changes(const int* readings, int* changes, int n) {
    int *dev_readings, *dev_changes;
    size_t bytes = n * sizeof(int);
    cudaMalloc(&dev_readings, bytes);
    cudaMalloc(&dev_changes, bytes);
    cudaMemcpy(dev_readings, readings, bytes, cudaMemcpyHostToDevice);
    subtract_neighbours<<<(n + 127) / 128, 128>>>(dev_readings, dev_changes, n);
    cudaMemcpy(changes, dev_changes, bytes, cudaMemcpyDeviceToHost);
    cudaFree(dev_readings);
    cudaFree(dev_changes);
}

int main() {
    int readings[] = {10, 12, 11, 15}, changes[4];
    find_changes(readings, changes, 4);
    for (int change : changes) printf("%d\n", change);
}
