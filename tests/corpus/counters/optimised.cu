// Accesses that nvcc removes or joins. Our counters follow the source, so they are higher.

__global__ void square(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]; }

__global__ void accumulate(const float* __restrict__ in, float* __restrict__ out, int n) {
    for (int i = 0; i < n; ++i) out[threadIdx.x] += in[i];
}

__global__ void pairs(const float* in, float* out) {
    __shared__ float t[64];
    t[2 * threadIdx.x] = in[threadIdx.x];
    t[2 * threadIdx.x + 1] = 1;
    __syncthreads();
    out[threadIdx.x] = t[63 - threadIdx.x];
}

int main() {
    float *a, *b;
    cudaMalloc(&a, 512);
    cudaMalloc(&b, 512);
    cudaMemset(a, 0, 512);
    cudaMemset(b, 0, 512);
    square<<<1, 32>>>(a, b);
    accumulate<<<1, 32>>>(a, b, 8);
    pairs<<<1, 32>>>(a, b);
    cudaDeviceSynchronize();
    cudaFree(a);
    cudaFree(b);
}
