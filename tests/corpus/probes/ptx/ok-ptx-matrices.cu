// Probes mma.sync, ldmatrix, stmatrix and movmatrix. The registers are filled as they come, so a wrong layout shows.
#include "../tensor-cores/samples.h"

#define IN1(x) "r"(x[0])
#define IN2(x) IN1(x), "r"(x[1])
#define IN4(x) IN2(x), "r"(x[2]), "r"(x[3])
#define OUT2(kind, x) kind(x[0]), kind(x[1])
#define OUT4(kind, x) OUT2(kind, x), kind(x[2]), kind(x[3])
#define OPERANDS_4_2_4 " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
#define OPERANDS_2_1_4 " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
#define OPERANDS_4_2_2 " {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1};"
#define OPERANDS_2_1_2 " {%0,%1}, {%2,%3}, {%4}, {%0,%1};"
#define OPERANDS_1_1_2 " {%0,%1}, {%2}, {%3}, {%0,%1};"

template <class T, class C, class Word>
void multiply(const char* name, void (*kernel)(const unsigned*, const unsigned*, Word*), int as, int bs, int cs) {
    T *a = sample<T>(128 * as / sizeof(T)), *b = sample<T>(128 * bs / sizeof(T));
    const int count = 128 * cs / sizeof(C);
    C* c = sample<C>(count, sizeof(T) == 4 || std::is_same<T, nv_bfloat16>::value);
    kernel<<<1, 32 * WARPS>>>((unsigned*)a, (unsigned*)b, (Word*)c);
    show(name, c, count);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}

// clang-format off
#define PRODUCTS(X) \
    X(p0, half, float, float, "+f", 4, 2, 4, "m16n8k16.row.col.f32.f16.f16.f32") \
    X(p1, half, float, float, "+f", 2, 1, 4, "m16n8k8.row.col.f32.f16.f16.f32") \
    X(p2, half, half, unsigned, "+r", 4, 2, 2, "m16n8k16.row.col.f16.f16.f16.f16") \
    X(p3, half, half, unsigned, "+r", 2, 1, 2, "m16n8k8.row.col.f16.f16.f16.f16") \
    X(p4, nv_bfloat16, float, float, "+f", 4, 2, 4, "m16n8k16.row.col.f32.bf16.bf16.f32") \
    X(p5, nv_bfloat16, float, float, "+f", 2, 1, 4, "m16n8k8.row.col.f32.bf16.bf16.f32") \
    X(p6, float, float, float, "+f", 4, 2, 4, "m16n8k8.row.col.f32.tf32.tf32.f32") \
    X(p7, float, float, float, "+f", 2, 1, 4, "m16n8k4.row.col.f32.tf32.tf32.f32") \
    X(p8, signed char, int, int, "+r", 1, 1, 2, "m8n8k16.row.col.s32.s8.s8.s32") \
    X(p9, signed char, int, int, "+r", 2, 1, 4, "m16n8k16.row.col.s32.u8.s8.s32") \
    X(p10, signed char, int, int, "+r", 4, 2, 4, "m16n8k32.row.col.satfinite.s32.s8.u8.s32") \
    X(p11, signed char, float, float, "+f", 4, 2, 4, "m16n8k32.row.col.f32.e4m3.e4m3.f32") \
    X(p12, signed char, float, float, "+f", 4, 2, 4, "m16n8k32.row.col.f32.e5m2.e4m3.f32")
// clang-format on

#define DEFINE(name, T, C, Word, kind, as, bs, cs, text)                                                     \
    __global__ void name(const unsigned* a, const unsigned* b, Word* c) {                                    \
        a += threadIdx.x * as, b += threadIdx.x * bs, c += threadIdx.x * cs;                                 \
        asm("mma.sync.aligned." text OPERANDS_##as##_##bs##_##cs : OUT##cs(kind, c) : IN##as(a), IN##bs(b)); \
    }
PRODUCTS(DEFINE)

__global__ void doubles(const unsigned* a, const unsigned* b, double* c) {
    c += threadIdx.x * 2;
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64" OPERANDS_1_1_2
        : OUT2("+d", c)
        : "d"(((const double*)a)[threadIdx.x]), "d"(((const double*)b)[threadIdx.x]));
}

__global__ void moves(unsigned* out) {
    __shared__ __align__(16) unsigned short tile[32][24], copy[2][32][8];
    const int lane = threadIdx.x;
    for (int i = 0; i < 24; i++) tile[lane][i] = lane << 8 | i;
    __syncwarp();
    const unsigned row = __cvta_generic_to_shared(&tile[lane * 5 % 32][8]);
    unsigned r[16];
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(r[0]) : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0,%1}, [%2+16];" : OUT2("=r", (r + 1)) : "r"(row));
    asm volatile("ldmatrix.sync.aligned.x4.m8n8.shared::cta.b16 {%0,%1,%2,%3}, [%4];" : OUT4("=r", (r + 3)) : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0,%1}, [%2];" : OUT2("=r", (r + 7)) : "l"(tile[lane]));
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : OUT4("=r", (r + 9))
                 : "r"(row));
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[13]) : "r"(r[0]));
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1,%2,%3,%4};" ::"r"(
                     unsigned(__cvta_generic_to_shared(copy[0][31 - lane]))),
                 IN4((r + 3))
                 : "memory");
    asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1,%2,%3,%4};" ::"r"(
                     unsigned(__cvta_generic_to_shared(copy[1][lane]))),
                 IN4((r + 3))
                 : "memory");
    __syncwarp();
    r[14] = copy[0][lane][lane % 8], r[15] = copy[1][lane][lane % 8];
    for (int i = 0; i < 16; i++) out[i * 32 + lane] = r[i];
}

int main(int argc, char**) {
    verbose = argc > 1;
#define RUN(name, T, C, Word, kind, as, bs, cs, text) multiply<T, C>(text, name, as, bs, cs);
    PRODUCTS(RUN)
    multiply<double, double>("m8n8k4.row.col.f64.f64.f64.f64", doubles, 2, 2, 4);
    unsigned* out;
    cudaMallocManaged(&out, 512 * sizeof(unsigned));
    moves<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < 16; i++)
        printf("%08x register %d, lane 6: %08x\n", hashOf(out + i * 32, 128), i, out[i * 32 + 6]);
    cudaFree(out);
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    return 0;
}
