// Fused attention with a running softmax, on cp.async, ldmatrix and mma.sync. Each warp has 16 queries.
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>

constexpr int TOKENS = 64, DEPTH = 16, WARPS = 2, KEYS = 16;
constexpr unsigned ALL = 0xffffffff;

__device__ unsigned shared_address(const void* pointer) { return __cvta_generic_to_shared(pointer); }

__device__ void copy_16_bytes(half* to, const half* from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from));
}

__device__ void multiply_add(float (&sum)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

#define LDMATRIX(form, to, row)                                                        \
    asm volatile("ldmatrix.sync.aligned.m8n8." form ".shared.b16 {%0,%1,%2,%3}, [%4];" \
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])                  \
                 : "r"(shared_address(row)))

__device__ unsigned pack(float low, float high) {
    const half2 both = __floats2half2_rn(low, high);
    return *reinterpret_cast<const unsigned*>(&both);
}

__global__ void attend(const half* q, const half* k, const half* v, float* out) {
    __shared__ __align__(16) half q_tile[WARPS * 16][DEPTH], k_tile[KEYS][DEPTH], v_tile[KEYS][DEPTH];
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32, first = blockIdx.x * WARPS * 16;
    reinterpret_cast<int4*>(q_tile)[threadIdx.x] = reinterpret_cast<const int4*>(q + first * DEPTH)[threadIdx.x];
    __syncwarp();
    unsigned queries[4];
    LDMATRIX("x4", queries, &q_tile[warp * 16 + lane % 16][lane / 16 * 8]);

    float most[2] = {-INFINITY, -INFINITY}, total[2] = {}, mixed[2][4] = {};
    for (int start = 0; start < TOKENS; start += KEYS) {
        copy_16_bytes((warp == 0 ? k_tile : v_tile)[0] + lane * 8, (warp == 0 ? k : v) + start * DEPTH + lane * 8);
        asm volatile("cp.async.wait_all;" ::: "memory");  // Needed by: keys
        __syncthreads();                                  // Needed by: keys values
        unsigned keys[4], values[4];
        LDMATRIX("x4", keys, &k_tile[lane % 16][lane / 16 * 8]);
        LDMATRIX("x4.trans", values, &v_tile[lane % 16][lane / 16 * 8]);
        float scores[2][4] = {};
        for (int side = 0; side < 2; ++side) multiply_add(scores[side], queries, keys[side], keys[2 + side]);
        for (int row = 0; row < 2; ++row) {
            float now = most[row];
            for (int i = 0; i < 4; ++i) now = fmaxf(now, scores[i / 2][2 * row + i % 2] *= 0.25f);
            for (int step = 1; step < 4; step *= 2) now = fmaxf(now, __shfl_xor_sync(ALL, now, step));
            const float fade = expf(most[row] - now);
            most[row] = now;
            total[row] *= fade;
            for (int i = 0; i < 4; ++i) {
                float& score = scores[i / 2][2 * row + i % 2];
                total[row] += score = expf(score - now);
                mixed[i / 2][2 * row + i % 2] *= fade;
            }
        }
        const unsigned weights[4] = {pack(scores[0][0], scores[0][1]), pack(scores[0][2], scores[0][3]),
                                     pack(scores[1][0], scores[1][1]), pack(scores[1][2], scores[1][3])};
        for (int side = 0; side < 2; ++side) multiply_add(mixed[side], weights, values[2 * side], values[2 * side + 1]);
        __syncthreads();  // Needed by: cp.async.cg
    }
    for (int row = 0; row < 2; ++row) {
        for (int step = 1; step < 4; step *= 2) total[row] += __shfl_xor_sync(ALL, total[row], step);
        float* line = out + (first + warp * 16 + row * 8 + lane / 4) * DEPTH + lane % 4 * 2;
        for (int i = 0; i < 4; ++i) line[i / 2 * 8 + i % 2] = mixed[i / 2][2 * row + i % 2] / total[row];
    }
}

int main() {
    constexpr int SIZE = TOKENS * DEPTH;
    half* qkv;
    float* out;
    cudaMallocManaged(&qkv, 3 * SIZE * sizeof(half));
    cudaMallocManaged(&out, SIZE * sizeof(float));
    for (int i = 0; i < 3 * SIZE; ++i) qkv[i] = __float2half(i * i % 109 / 27.0f - 2);
    attend<<<TOKENS / 16 / WARPS, 32 * WARPS>>>(qkv, qkv + SIZE, qkv + 2 * SIZE, out);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    double worst = 0;
    for (int i = 0; i < SIZE; ++i) {
        double total = 0, mixed = 0;
        for (int key = 0; key < TOKENS; ++key) {
            double score = 0;
            for (int d = 0; d < DEPTH; ++d)
                score += float(qkv[i / DEPTH * DEPTH + d]) * float(qkv[SIZE + key * DEPTH + d]);
            total += exp(score / 4);
            mixed += exp(score / 4) * float(qkv[2 * SIZE + key * DEPTH + i % DEPTH]);
        }
        worst = fmax(worst, fabs(out[i] - mixed / total));
    }
    printf("within a half's precision: %s\n", worst < 1e-3 ? "yes" : "no");
    for (int i = 0; i < SIZE; i += 97) printf("%.3f\n", out[i]);
    cudaFree(qkv);
    cudaFree(out);
}
