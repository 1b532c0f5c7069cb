// What the helper headers of books and sample sets ask of CUDA's headers.
#define T 4
#define real double
#define D 3
#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>
#undef T

#include <common_functions.h>
#include <cuda.h>
#include <sm_60_atomic_functions.h>
#include <stdio.h>

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__) || !defined(linux)
#error "helper headers hide their functions without these"
#endif

typedef unsigned int uint;
typedef unsigned short ushort;
template <class T>
void swap(T& a, T& b) {
    T kept = a;
    a = b, b = kept;
}

// Overloads of CUDA's own functions, for vectors.
inline __host__ __device__ float2 make_float2(float both) { return make_float2(both, both); }
inline __host__ __device__ int2 min(int2 a, int2 b) { return make_int2(min(a.x, b.x), min(a.y, b.y)); }
inline __host__ __device__ float2 fmaxf(float2 a, float2 b) { return make_float2(fmaxf(a.x, b.x), fmaxf(a.y, b.y)); }
inline __host__ __device__ int2 abs(int2 a) { return make_int2(abs(a.x), abs(a.y)); }
inline __host__ __device__ uint3 operator*(uint3 a, uint3 b) { return make_uint3(a.x * b.x, a.y * b.y, a.z * b.z); }

template <class Element>
struct DynamicShared {
    __device__ operator Element*() {
        extern __shared__ int words[];
        return (Element*)words;
    }
};

__global__ void use(real* out) {
    real* staged = DynamicShared<real>();
    const dim3 grid(gridDim), block = blockDim;
    staged[0] = fmaxf(make_float2(1), make_float2(0, 5)).y + abs(min(make_int2(-7, 0), make_int2(1, 1))).x;
    *out = staged[0] + (blockIdx * blockDim).x + grid.x + block.y;
}

int main() {
    real *out, result = 0, other = 0;
    typeof(result) expected = 14;
    if (cudaMalloc(&out, sizeof result) != CUDA_SUCCESS) return 1;
    use<<<1, 1, sizeof result>>>(out);
    cudaMemcpy(&other, out, sizeof result, cudaMemcpyDeviceToHost);
    swap(result, other);
    cudaFree(out);
    puts(result == expected ? "OK" : "WRONG");
}
