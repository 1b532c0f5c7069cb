__global__ void add(const float* pairs, float* sums, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sums[i] = pairs[i] + pairs[n + i];
}

void vector_add(const float* a, const float* b, float* c, int n) {
    const size_t bytes = n * sizeof(float);
    float* memory;
    cudaMalloc(&memory, 3 * bytes);
    cudaMemcpy(memory, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(memory + n, b, bytes, cudaMemcpyHostToDevice);
    add<<<n / 128 + 1, 128>>>(memory, memory + 2 * n, n);
    cudaMemcpy(c, memory + 2 * n, bytes, cudaMemcpyDeviceToHost);
    cudaFree(memory);
}
