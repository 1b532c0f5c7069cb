// Forms that teaching code uses, with stdlib.h, string.h, math.h and time.h left to nvcc.
#include <stdio.h>

#include "kernels.cuh"

#ifndef __host__
#error "nvcc defines its keywords as macros"
#endif

struct cuComplex {
    float r, i;
    __device__ cuComplex(float a, float b) : r(a), i(b) {}
    __device__ cuComplex operator*(const cuComplex& a) { return cuComplex(r * a.r - i * a.i, i * a.r + r * a.i); }
};
struct __align__(16) Padded {
    float x;
};
__host__ __device__ float min(float a, float b, float c) { return a < b ? (a < c ? a : c) : (b < c ? b : c); }

void __global__ square(Real* values) {
    cuComplex z(values[0], 0);
    register float smallest = min(3.0f, (z * z).r, 99.0f);
    const clock_t start = clock();
    values[0] = clock64() >= start ? smallest : 0;
}

int main() {
    Real host[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    Real *a, *b, *c;
    cudaMalloc((void**)&a, sizeof host);
    cudaMalloc(&b, sizeof host);
    cudaMalloc((float**)&c, sizeof host);
    cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
    launch_reverse(a, 0);
    int one = atoi("1");
    dim3 gridDim{one}, blockDim(1);
    square<<<gridDim, blockDim, 16>>>(a);
    square<<<ceil(0.5), 1>>>(a + 7);
    memset(host, 0, sizeof host);
    cudaMemcpy(host, a, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(a), cudaFree(b), cudaFree(c);
    puts(host[0] == 3 && host[1] == 6 && host[7] == 0 && alignof(Padded) == 16 && time(NULL) > 0 ? "OK" : "WRONG");
}
