// Branches, bytes, arithmetic and occupancy. record.sh writes what Nsight Compute counts for them.

__global__ void uniform(const float* in, float* out) {
    if (threadIdx.x < 32) out[threadIdx.x] = in[threadIdx.x] * 3;
}

__global__ void raggedEdge(const float* in, float* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] * 2.5f + 1;
}

__global__ void oddAndEven(const float* in, float* out) {
    if (threadIdx.x % 2 == 0) {
        out[threadIdx.x] = in[threadIdx.x] + 1;
    } else {
        out[threadIdx.x + 128] = 7;
    }
}

__global__ void interleavedSum(const float* in, float* out) {
    __shared__ float sums[256];
    sums[threadIdx.x] = in[threadIdx.x];
    for (int step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (threadIdx.x % (2 * step) == 0) sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) out[0] = sums[0];
}

__global__ void convergentSum(const float* in, float* out) {
    __shared__ float sums[256];
    sums[threadIdx.x] = in[threadIdx.x];
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) out[0] = sums[0];
}

__global__ void unevenLoop(const float* in, float* out) {
    float sum = 1;
    for (int i = 0; i < threadIdx.x % 4; ++i) sum += in[i];
    out[threadIdx.x] = sum;
}

// The lanes meet again after each inner loop, though they have not gone round it equally often.
__global__ void nestedLoops(const float* in, float* out, int rows) {
    float sum = 1;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < 1 + (threadIdx.x + row) % 2; ++i) sum += in[2 * row + i];
    }
    out[threadIdx.x] = sum;
}

__device__ __noinline__ void storeIf(bool wanted, float* place) {
    if (wanted) *place = 1;
}

// The two halves of the warp take different ways in storeIf, but are never there together.
__global__ void twoCalls(float* out) {
    if (threadIdx.x < 16) storeIf(true, out + threadIdx.x);
    if (threadIdx.x >= 16) storeIf(false, out + threadIdx.x);
}

__global__ void earlyReturn(const float* in, float* out, int n) {
    const int i = threadIdx.x;
    if (i >= n) return;
    const float value = in[i];
    out[i] = value * value;
}

__global__ void wideAndDouble(const float4* in, double* out) {
    const float4 four = in[threadIdx.x];
    out[threadIdx.x] = 0.3 * fmaf(four.x, four.y, four.z) - four.w;
}

__global__ void divides(const float* in, float* out) { out[threadIdx.x] = 3 / (in[threadIdx.x] + 7); }

__global__ void exponential(const float* in, float* out) { out[threadIdx.x] = expf(in[threadIdx.x]); }

__global__ void roomy(float* out) {
    extern __shared__ float room[];
    room[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = room[0];
}

int main() {
    float *in, *out;
    cudaMalloc(&in, 4096);
    cudaMalloc(&out, 4096);
    cudaMemset(in, 0, 4096);
    uniform<<<1, 64>>>(in, out);
    raggedEdge<<<3, 128>>>(in, out, 300);
    oddAndEven<<<1, 128>>>(in, out);
    interleavedSum<<<1, 256>>>(in, out);
    convergentSum<<<1, 256>>>(in, out);
    unevenLoop<<<1, 64>>>(in, out);
    nestedLoops<<<1, 32>>>(in, out, 6);
    twoCalls<<<1, 32>>>(out);
    earlyReturn<<<1, 96>>>(in, out, 70);
    wideAndDouble<<<1, 40>>>(reinterpret_cast<float4*>(in), reinterpret_cast<double*>(out));
    divides<<<1, 32>>>(in, out);
    exponential<<<1, 32>>>(in, out);
    roomy<<<1, 768, 3072>>>(out);
    roomy<<<1, 128, 48 * 1024>>>(out);
    roomy<<<1, 64, 20000>>>(out);
    cudaFree(in);
    cudaFree(out);
}
