__global__ void add_to(float* sums, const float* more, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) sums[i] += more[i];
}

void vector_add(const float* a, const float* b, float* c, int n) {
    float *sums, *more;
    cudaMalloc(&sums, n * sizeof(float));
    cudaMalloc(&more, n * sizeof(float));
    cudaMemcpy(sums, a, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(more, b, n, cudaMemcpyHostToDevice);
    add_to<<<1, 256>>>(sums, more, n);
    cudaMemcpy(c, sums, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(sums);
    cudaFree(more);
}
