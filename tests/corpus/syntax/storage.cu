// Local arrays, shared variables and atomics in the places where rewriting them is hardest.
#include <cstdio>

constexpr int kUnroll = 2;
struct Vector {
    float x;
    __device__ Vector() {}
    __device__ Vector(float v) : x(v) {}
};
namespace pool {
__shared__ int slots[2];
__device__ int first() { return slots[0]; }
}  // namespace pool
__shared__ int tile[2];
__device__ int counts[3];

__device__ int parameter_hides(const int* tile) { return tile[0]; }
__device__ int local_hides() {
    int tile[1] = {5};
    return [&] { return tile[0]; }();
}
__device__ constexpr int in_constexpr() {
    int a[2] = {1, 2};
    return a[1];
}
__device__ int with_goto(int i) {
    if (i) goto end;
    int a[2];
    a[0] = 0;
end:
    return 1;
}
__device__ int in_switch(int i) {
    switch (i) {
        case 0:
            __shared__ int cell[1];
            cell[0] = 0;
            return cell[0];
        default: return 0;
    }
}
__device__ int next_slot() { return atomicAdd(&counts[0], 1); }

__device__ int arrays(int i) {
    int a[2] = {1, 2}, scalar = 3, b[2][2] = {}, *pointers[1] = {&scalar};
    int c[2] = {4, 5}, *into_c = c;
    int(*row)[2] = b;
    char word[] = "abc";
    Vector vectors[2] = {1.0f, 2.0f};
    struct {
        int inner[2];
    } holder = {{6, 7}};
    typedef int Pair[2];
    Pair pair = {8, 9};
    switch (i) {
        int skipped[1];
        case 0: skipped[0] = 0; return skipped[0];
        default: {
            int inside[1] = {10};
            scalar += inside[0];
        }
    }
#pragma unroll kUnroll
    for (int n[1] = {0}; n[0] < 2; ++n[0]) scalar += a[n[0]];
    if (i == 0)
        a[0] = 0;
    else
        a[1] = 20;
    return a[1] + *pointers[0] + into_c[i] + row[1][1] + sizeof word + vectors[i].x + holder.inner[i] + pair[i];
}

__global__ void run(int* out) {
    __shared__ Vector constructed[2];
    __shared__ int late[2];
    const int t = threadIdx.x;
    auto by_copy = [=] { return late[1 - t]; };
    auto by_nothing = [](int i) { return tile[i] + late[i]; };
    constructed[t] = Vector(t);
    late[t] = tile[t] = t + 1;
    {
        using namespace pool;
        slots[t] = 30;
    }
    pool::slots[t] += 1;
    ::tile[t] += 0;
    __syncthreads();
    if (t == 0)
        atomicAdd(&counts[1], 1);
    else
        (void)atomicAdd(&counts[1], 2);
    atomicAdd(&counts[1 + next_slot()], 10);
    asm volatile("" ::: "memory");
    if (t == 9) asm("trap;");
    out[t] = by_copy() + by_nothing(t) + constructed[1].x + pool::first() + parameter_hides(late) + local_hides() +
             in_constexpr() + with_goto(t) + in_switch(t) + arrays(1);
}

int main() {
    int *out, host[2], tally[3];
    cudaMalloc(&out, sizeof host);
    run<<<1, 2>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(tally, counts, sizeof tally);
    cudaFree(out);
    std::puts(host[0] == 108 && host[1] == 109 && tally[1] == 13 && tally[2] == 10 ? "OK" : "WRONG");
}
