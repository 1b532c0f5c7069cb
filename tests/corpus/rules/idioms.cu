// Correct programs in the styles that books and courses teach. None may get an error.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "cases.h"

namespace cg = cooperative_groups;

template <class T = int>
T* fresh(size_t count = 4096) {
    T* memory;
    cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

int first_of(const int* device) {
    int value = 0;
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

__device__ int warp_sum(int value) {
    for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
    return value;
}
__global__ void count_threads(int* total) {
    __shared__ int sums[32];
    int value = warp_sum(1);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = value;
    __syncthreads();
    value = threadIdx.x < blockDim.x / 32 ? sums[threadIdx.x] : 0;
    if (threadIdx.x < 32) value = warp_sum(value);
    if (threadIdx.x == 0) atomicAdd(total, value);
}
CASE(sum_by_shuffles) {
    int* total = zeros();
    count_threads<<<64, 256>>>(total);
    assert(first_of(total) == 64 * 256);
}

__global__ void append_together(int* count, int* out) {
    if (threadIdx.x % 3 == 0) return;
    const cg::coalesced_group active = cg::coalesced_threads();
    int start = 0;
    if (active.thread_rank() == 0) start = atomicAdd(count, active.size());
    out[active.shfl(start, 0) + active.thread_rank()] = threadIdx.x;
}
CASE(one_atomic_for_a_warp) { append_together<<<4, 96>>>(zeros(), fresh()); }

__global__ void keep_odd(int* out, int* count) {
    if (threadIdx.x % 2 == 1) out[atomicAdd(count, 1)] = 100 - threadIdx.x;
}
CASE(download_with_an_unwritten_tail) {
    int *out = fresh(64), *count = zeros();
    keep_odd<<<1, 64>>>(out, count);
    std::vector<int> host(64);
    cudaMemcpy(host.data(), out, 256, cudaMemcpyDeviceToHost);
    std::sort(host.begin(), host.begin() + first_of(count));
    host.push_back(1);
    assert(host[0] == 37);
}

__device__ int nested(int depth) {
    int values[2] = {depth, 1};
    return depth == 0 ? 0 : nested(depth - 1) + values[0];
}
__global__ void recurse(int* out) { out[threadIdx.x] = nested(10); }
CASE(local_arrays_in_a_recursion) {
    int* out = fresh();
    recurse<<<1, 4>>>(out);
    assert(first_of(out) == 55);
}

__global__ void increment(int* values) { values[threadIdx.x] += 1; }
CASE(a_stream_for_each_host_thread) {
    const auto work = [] {
        int *device = zeros(), *host;
        cudaMallocHost(&host, 128);
        for (int round = 1; round <= 20; ++round) {
            increment<<<1, 32, 0, cudaStreamPerThread>>>(device);
            cudaMemcpyAsync(host, device, 128, cudaMemcpyDeviceToHost, cudaStreamPerThread);
            cudaStreamSynchronize(cudaStreamPerThread);
            assert(host[0] == round);
        }
    };
    std::thread other(work);
    work();
    other.join();
}

__global__ void parent(int* values) {
    values[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x == 0) increment<<<1, 32>>>(values);
}
CASE(launch_from_a_kernel) {
    int* values = fresh();
    parent<<<1, 32>>>(values);
    assert(first_of(values) == 2);
}

__global__ void in_tiles(int* out) {
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    __shared__ int stage[64];
    stage[threadIdx.x] = 1;
    tile.sync();
    out[threadIdx.x] = stage[threadIdx.x ^ 1] + cg::reduce(tile, 1, cg::plus<int>());
}
CASE(tiles) { in_tiles<<<1, 64>>>(fresh()); }

__global__ void insert_keys(int* table) {
    const int key = threadIdx.x % 9 + 1;
    for (int slot = key % 4;; ++slot) {
        int found = table[slot];
        if (found == 0) found = atomicCAS(&table[slot], 0, key);
        if (found == 0 || found == key) return;
    }
}
CASE(hash_table) { insert_keys<<<2, 64>>>(zeros()); }

__global__ void take_jobs(int* next, int* out, int jobs) {
    __shared__ int taken;
    for (;;) {
        if (threadIdx.x == 0) taken = atomicAdd(next, 1);
        __syncthreads();
        const int job = taken;
        __syncthreads();
        if (job >= jobs) return;
        out[job * 32 + threadIdx.x] = job;
    }
}
CASE(queue_of_jobs) { take_jobs<<<4, 32>>>(zeros(), fresh(), 100); }

__global__ void sieve(char* is_composite, int limit) {
    const int factor = blockIdx.x * blockDim.x + threadIdx.x + 2;
    for (int multiple = factor * factor; multiple < limit; multiple += factor) is_composite[multiple] = 1;
}
CASE(sieve) { sieve<<<2, 32>>>(zeros<char>(), 4096); }

__global__ void last_block_reads_total(unsigned* tickets, int* total, int* out) {
    __shared__ bool is_last;
    atomicAdd(total, 1);
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) is_last = atomicAdd(tickets, 1) == gridDim.x - 1;
    __syncthreads();
    if (is_last) out[threadIdx.x] = *total;
}
CASE(last_block_reads_a_total) { last_block_reads_total<<<64, 256>>>(zeros<unsigned>(), zeros(), fresh()); }
