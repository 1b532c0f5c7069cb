// Probes an atomic on a thread's own variable, through a pointer whose target the compiler cannot know.
#include "../try.h"

__global__ void count(int* out, bool use_own) {
    int own = 0;
    atomicAdd(use_own ? &own : out, 1);
    *out = own;
}

int main() {
    int* out;
    cudaMalloc(&out, sizeof(int));
    count<<<1, 1>>>(out, true);
    TRY(cudaDeviceSynchronize());
}
