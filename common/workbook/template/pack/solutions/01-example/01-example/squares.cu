// Squares a list of numbers on the GPU.
#include <cstdio>

__global__ void square(int* values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] *= values[i];
}

void square_all(int* values, int n) {
    int* dev_values;
    size_t bytes = n * sizeof(int);
    cudaMalloc(&dev_values, bytes);
    cudaMemcpy(dev_values, values, bytes, cudaMemcpyHostToDevice);
    square<<<(n + 127) / 128, 128>>>(dev_values, n);
    cudaMemcpy(values, dev_values, bytes, cudaMemcpyDeviceToHost);
    cudaFree(dev_values);
}

int main() {
    int values[] = {1, 2, 3, 4, 5};
    square_all(values, 5);
    for (int value : values) printf("%d\n", value);
}
