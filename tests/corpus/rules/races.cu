#include <cooperative_groups.h>

#include "cases.h"

namespace cg = cooperative_groups;

template <bool Barrier>
__global__ void mirror(int* out) {
    __shared__ int stage[64];
    stage[threadIdx.x] = threadIdx.x;  // race
    if (Barrier) __syncthreads();
    out[threadIdx.x] = stage[63 - threadIdx.x];
}
CASE(missing_barrier) { mirror<false><<<1, 64>>>(zeros()); }
CASE(barrier) { mirror<true><<<1, 64>>>(zeros()); }

__global__ void one_writer(int* value, int* out, unsigned writer, bool barrier) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i != writer) out[i] = *value;
    if (barrier) __syncthreads();
    if (i == writer) *value = 7;  // race
}
CASE(write_before_all_reads) { one_writer<<<1, 256>>>(zeros(), zeros(), 0, false); }
// race: one_writer
CASE(write_after_all_reads) { one_writer<<<1, 256>>>(zeros(), zeros(), 255, false); }
// race: one_writer
CASE(barrier_orders_no_other_block) { one_writer<<<2, 256>>>(zeros(), zeros(), 511, true); }
CASE(barrier_orders_own_block) { one_writer<<<1, 256>>>(zeros(), zeros(), 0, true); }

__global__ void bytes(char* text, int word_writer) {
    text[threadIdx.x] = threadIdx.x + 1;
    if (threadIdx.x == word_writer) reinterpret_cast<int*>(text)[1] = -1;  // race
}
CASE(word_over_a_byte) { bytes<<<1, 5>>>(zeros<char>(), 0); }
CASE(neighbouring_bytes) { bytes<<<1, 4>>>(zeros<char>(), 0); }

__global__ void count_and_read(int* total, int* out, bool barrier) {
    atomicAdd(total, 1);
    if (barrier) __syncthreads();
    if (threadIdx.x == blockDim.x - 1) *out = *total;  // race
}
CASE(read_among_atomics) { count_and_read<<<1, 64>>>(zeros(), zeros(), false); }
CASE(read_after_atomics) { count_and_read<<<1, 64>>>(zeros(), zeros(), true); }

__global__ void zero_then_add(int* total) {
    if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;  // race
    __syncthreads();
    atomicAdd(total, 1);
}
CASE(zeroed_by_one_block) { zero_then_add<<<2, 32>>>(zeros()); }
CASE(zeroed_by_the_only_block) { zero_then_add<<<1, 32>>>(zeros()); }

__global__ void block_atomics(int* total) { atomicAdd_block(total, 1); }  // race
CASE(block_atomic_between_blocks) { block_atomics<<<2, 32>>>(zeros()); }
CASE(block_atomic_in_a_block) { block_atomics<<<1, 64>>>(zeros()); }

template <unsigned Mask>
__global__ void exchange(int* out, unsigned distance) {
    __shared__ int stage[64];
    stage[threadIdx.x] = threadIdx.x;
    __syncwarp(Mask == 0 ? ~0u : Mask << (threadIdx.x & 16));
    out[threadIdx.x] = stage[threadIdx.x ^ distance];  // race
}
CASE(syncwarp_orders_no_other_warp) { exchange<0><<<1, 64>>>(zeros(), 32); }
// race: exchange
CASE(syncwarp_orders_only_its_mask) { exchange<0xffff><<<1, 64>>>(zeros(), 16); }
CASE(syncwarp) { exchange<0><<<1, 64>>>(zeros(), 16); }
CASE(syncwarp_of_half_a_warp) { exchange<0xffff><<<1, 64>>>(zeros(), 8); }

__global__ void one_outside_reader(int* out, bool outsider) {
    __shared__ int value;
    if (threadIdx.x == 0) value = 1;
    __syncthreads();
    if (threadIdx.x < 16 || (outsider && threadIdx.x == 20)) out[threadIdx.x] = value;
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    if (threadIdx.x == 0) value = 2;  // race
}
CASE(reader_hidden_among_ordered_ones) { one_outside_reader<<<1, 32>>>(zeros(), true); }
CASE(all_readers_ordered) { one_outside_reader<<<1, 32>>>(zeros(), false); }

__global__ void flag(int* found, bool same) { *found = same ? 1 : threadIdx.x; }  // race
CASE(stores_of_different_values) { flag<<<4, 64>>>(zeros(), false); }
CASE(stores_of_one_value) { flag<<<4, 64>>>(zeros(), true); }

__global__ void clear_then_flag(int* found, bool barrier) {
    if (blockIdx.x == 0 && threadIdx.x == 0) *found = 0;
    if (barrier) __syncthreads();
    *found = 1;  // race
}
CASE(flag_cleared_with_no_barrier) { clear_then_flag<<<1, 64>>>(zeros(), false); }
// race: clear_then_flag
CASE(flag_cleared_by_one_block) { clear_then_flag<<<2, 64>>>(zeros(), true); }
CASE(flag_cleared_before_a_barrier) { clear_then_flag<<<1, 64>>>(zeros(), true); }

__global__ void flag_from_two_lines(int* found) {
    for (int round = 0; round < 3; ++round) {
        if (threadIdx.x % 2 == 0) *found = 1;
        if (threadIdx.x % 3 == 0) *found = 1;
        __syncthreads();
    }
}
CASE(one_value_from_two_lines) { flag_from_two_lines<<<3, 64>>>(zeros()); }

__global__ void all_store_the_size(int* out, int size) {
    __shared__ int common;
    common = size;
    out[threadIdx.x] = common;
}
CASE(one_value_read_back) { all_store_the_size<<<1, 128>>>(zeros(), 5); }

__device__ void atomic_max(float* address, float value) {
    int* word = reinterpret_cast<int*>(address);
    int old = *word;
    while (value > __int_as_float(old)) {
        const int assumed = old;
        old = atomicCAS(word, assumed, __float_as_int(value));
        if (old == assumed) break;
    }
}
__global__ void largest(float* best, float* out, bool reads) {
    atomic_max(best, (threadIdx.x * 37 + blockIdx.x) % 101);
    if (reads) out[blockIdx.x * blockDim.x + threadIdx.x] = *best;  // race
}
CASE(read_after_a_cas_loop) { largest<<<4, 64>>>(zeros<float>(), zeros<float>(), true); }
CASE(read_that_seeds_a_cas_loop) { largest<<<4, 64>>>(zeros<float>(), zeros<float>(), false); }

__global__ void early_exit(int* out) {
    __shared__ int stage[64];
    stage[threadIdx.x] = 1;
    if (threadIdx.x >= 40) return;
    __syncthreads();
    out[threadIdx.x] = stage[63 - threadIdx.x];
}
CASE(exit_before_a_barrier) { early_exit<<<2, 64>>>(zeros()); }

__global__ void rotate(int* in, int* out, bool whole_grid) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    in[i] = i;
    if (whole_grid) {
        cg::this_grid().sync();
    } else {
        cg::this_thread_block().sync();
    }
    out[i] = in[(i + 70) % 256];  // race
}
void launch_rotate(bool whole_grid) {
    int *in = zeros(), *out = zeros();
    void* arguments[] = {&in, &out, &whole_grid};
    cudaLaunchCooperativeKernel((void*)rotate, 4, 64, arguments, 0, 0);
}
CASE(block_sync_for_grid_sync) { launch_rotate(false); }
CASE(grid_sync) { launch_rotate(true); }

struct Point {
    float x, y, z;
};
__global__ void move_points(Point* points, int step) {
    points[threadIdx.x] = points[threadIdx.x + step];  // race
}
CASE(structures_in_place) { move_points<<<1, 32>>>(zeros<Point>(), 1); }
CASE(structures_apart) { move_points<<<1, 32>>>(zeros<Point>(), 32); }

__device__ int tally;
__global__ void add_to_variable() { tally += 1; }  // race
CASE(device_variable) { add_to_variable<<<2, 1>>>(); }
CASE(launches_are_ordered) {
    add_to_variable<<<1, 1>>>();
    add_to_variable<<<1, 1>>>();
}

__global__ void two_tiles(const int* in, int* out, bool second_barrier) {
    __shared__ int a[32], b[32];
    int sum = 0;
    for (int round = 0; round < 3; ++round) {
        a[threadIdx.x] = in[round * 32 + threadIdx.x];  // race
        b[threadIdx.x] = round;
        __syncthreads();
        for (int k = 0; k < 32; ++k) sum += a[k] * b[k];
        if (second_barrier) __syncthreads();
    }
    out[threadIdx.x] = sum;
}
CASE(tiles_reused_too_early) { two_tiles<<<1, 32>>>(zeros(), zeros(), false); }
CASE(tiles_reused) { two_tiles<<<1, 32>>>(zeros(), zeros(), true); }

__global__ void plain_spin(int* ready) {
    if (threadIdx.x == 32) *ready = 1;
    if (threadIdx.x == 0) {
        while (*ready == 0) {  // race
        }
    }
}
CASE(spin_on_a_plain_flag) { plain_spin<<<1, 64>>>(zeros()); }
