// Probes the size and alignment of vector types, cached loads and stores, and atomics on vectors and 16-bit numbers.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda/atomic>

#define ONE(T) printf(" %d/%d", int(sizeof(T)), int(alignof(T)));
#define FAMILY(T) \
    printf(#T);   \
    ONE(T##1);    \
    ONE(T##2);    \
    ONE(T##3);    \
    ONE(T##4);    \
    printf("\n");

struct Cells {
    float4 four;
    float2 two;
    __half2 halves;
    __nv_bfloat162 brains;
    __nv_bfloat16 brain;
    float tiny;
    int count, flag, data, seen;
    double sum;
};

__global__ void loads(const float4* in, float4* out) {
    float4 v = __ldg(in);
    uchar4 bytes = __ldcg((const uchar4*)in + 1);
    __stcs(out, make_float4(v.w, __ldca(&in->z), __ldcs((const float2*)in).y, bytes.w));
    __stwt(&out[1].x, __ldcv(&in->x) + __ldlu(&in->y));
    printf("spaces %u %u\n", __isGlobal(in), __isShared(in));
}
__global__ void add(Cells* c) {
    atomicAdd(&c->four, make_float4(1, 2, 3, 4));
    atomicAdd(&c->two, make_float2(0.5f, -1));
    atomicAdd(&c->halves, __floats2half2_rn(1, 0.25f));
    atomicAdd(&c->brains, __floats2bfloat162_rn(1, 2));
    atomicAdd(&c->brain, __float2bfloat16(1));
    cuda::atomic_ref<int, cuda::thread_scope_device>(c->count).fetch_add(2, cuda::memory_order_relaxed);
    cuda::atomic_ref<double>(c->sum) += 0.5;
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(c->flag);
    if (blockIdx.x == 0 && threadIdx.x == 32) {
        c->data = 42;
        flag.store(1, cuda::memory_order_release);
    }
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        while (!flag.load(cuda::memory_order_acquire)) {
        }
        c->seen = c->data;
    }
}
int main() {
    FAMILY(char);
    FAMILY(uchar);
    FAMILY(short);
    FAMILY(ushort);
    FAMILY(int);
    FAMILY(uint);
    FAMILY(long);
    FAMILY(ulong);
    FAMILY(longlong);
    FAMILY(ulonglong);
    FAMILY(float);
    FAMILY(double);
    ONE(dim3);
    ONE(double4_16a);
    ONE(long4_32a);
    printf(" char is signed %d\n", make_char1(-1).x < 0);
    float4* v;
    Cells* c;
    cudaMallocManaged(&v, 3 * sizeof *v);
    cudaMallocManaged(&c, sizeof *c);
    cudaMemset(c, 0, sizeof *c);
    cudaDeviceSynchronize();
    v[0] = {1, 2, 3, 4};
    loads<<<1, 1>>>(v, v + 1);
    add<<<5, 64>>>(c);
    cudaDeviceSynchronize();
    printf("%g %g %g %g %g\n", v[1].x, v[1].y, v[1].z, v[1].w, v[2].x);
    printf("%g %g, %g %g, %g %g, %g %g, %g\n", c->four.x, c->four.w, c->two.x, c->two.y, float(c->halves.x),
           float(c->halves.y), float(c->brains.x), float(c->brains.y), float(c->brain));
    printf("count %d sum %g seen %d\n", c->count, c->sum, c->seen);
    cudaFree(v);
    cudaFree(c);
    return 0;
}
