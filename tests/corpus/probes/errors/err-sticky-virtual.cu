// Probes a kernel's virtual call on an object that the host constructed.
#include "../try.h"

struct Shape {
    __host__ __device__ virtual int sides() const { return 4; }
};

__global__ void count(const Shape* shape, int* out) { *out = shape->sides(); }

int main() {
    Shape here, *there;
    int* out;
    cudaMalloc(&there, sizeof here);
    cudaMalloc(&out, sizeof(int));
    cudaMemcpy(there, &here, sizeof here, cudaMemcpyHostToDevice);
    count<<<1, 1>>>(there, out);
    TRY(cudaDeviceSynchronize());
}
