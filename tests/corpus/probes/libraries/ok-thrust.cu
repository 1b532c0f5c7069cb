// Probes Thrust's containers and algorithms, mixed with kernels and with memory from cudaMalloc.
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <cstdio>

struct Square {
    __device__ int operator()(int v) const { return v * v; }
};
__global__ void scramble(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x] * 37 % 101; }

int main() {
    thrust::device_vector<int> a(64), b(64);
    thrust::sequence(a.begin(), a.end(), 1);
    scramble<<<1, 64>>>(thrust::raw_pointer_cast(b.data()), a.data().get());
    thrust::sort_by_key(b.begin(), b.end(), a.begin());
    thrust::host_vector<int> sorted = b;
    printf("least %d from %d, greatest %d\n", sorted[0], int(a[0]), sorted[63]);

    int *raw, last;
    cudaMalloc(&raw, 64 * sizeof(int));
    scramble<<<1, 64>>>(raw, a.data().get());
    thrust::inclusive_scan(thrust::device, raw, raw + 64, raw);
    cudaMemcpy(&last, raw + 63, sizeof last, cudaMemcpyDeviceToHost);
    thrust::device_ptr<int> own = thrust::device_malloc<int>(64);
    thrust::transform(a.begin(), a.end(), own, Square());
    scramble<<<1, 64>>>(raw, own.get());
    printf("scan %d, sum %d\n", last,
           thrust::reduce(thrust::device_pointer_cast(raw), thrust::device_pointer_cast(raw + 64)));
    thrust::device_free(own);
    cudaFree(raw);
    return 0;
}
