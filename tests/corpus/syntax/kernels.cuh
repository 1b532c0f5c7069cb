// Kernels, launches and shared memory in a header of the program's own.
#pragma once

typedef float Real;
extern __shared__ Real staged[];

template <int Block>
__global__ void reverse(Real* values) {
    __shared__ Real tile[2][Block / 2];
    const int t = threadIdx.x;
    tile[t % 2][t / 2] = values[t];
    staged[t] = 1;
    __syncthreads();
    const int other = Block - 1 - t;
    values[t] = tile[other % 2][other / 2] * staged[other];
}

inline void launch_reverse(Real* values, cudaStream_t stream) {
    reverse<8><<<1, 8, 8 * sizeof(Real), stream>>>(values);
}
