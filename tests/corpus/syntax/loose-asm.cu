// nvcc takes a register's single percent sign, and operands with no comma between them.
#include <cstdio>

__global__ void lanes(unsigned* out) {
    unsigned lane, thread, sum;
    asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
    asm("mov.u32 %0, %%laneid; mov.u32 %0, %tid.x;" : "=r"(thread));
    asm("add.u32 %0, %1, %2;" : "=r"(sum) : "r"(lane) "r"(thread));
    out[threadIdx.x] = sum;
}

int main() {
    unsigned* out;
    cudaMallocManaged(&out, 64 * sizeof(unsigned));
    lanes<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    puts(out[37] == 5 + 37 ? "OK" : "WRONG");
    cudaFree(out);
}
