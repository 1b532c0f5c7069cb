#include <cooperative_groups.h>

#include "cases.h"

__global__ void branches(int* out, unsigned split) {
    if (threadIdx.x < split) {
        __syncthreads();  // barrier-divergence
    } else {
        __syncthreads();
    }
    out[threadIdx.x] = 1;
}
CASE(barrier_in_each_branch) { branches<<<1, 64>>>(zeros(), 32); }
CASE(branch_that_all_take) { branches<<<1, 64>>>(zeros(), 64); }

__device__ void wait_for_block() { __syncthreads(); }
__global__ void two_calls(unsigned split) {
    if (threadIdx.x < split) {
        wait_for_block();  // barrier-divergence
    } else {
        wait_for_block();
    }
    wait_for_block();
}
CASE(one_barrier_through_two_calls) { two_calls<<<1, 64>>>(32); }
CASE(all_threads_through_each_call) { two_calls<<<2, 64>>>(64); }

__global__ void votes(unsigned* out, unsigned mask) {
    if (threadIdx.x < 16) out[threadIdx.x] = __ballot_sync(mask, 1);  // warp-mask
    __syncthreads();
}
CASE(mask_names_absent_lanes) { votes<<<1, 32>>>(zeros<unsigned>(), ~0u); }
// warp-mask: votes
CASE(mask_leaves_out_the_caller) { votes<<<1, 32>>>(zeros<unsigned>(), 0xff); }
CASE(mask_of_the_callers) { votes<<<1, 32>>>(zeros<unsigned>(), 0xffff); }

__global__ void short_sum(int* out, int lanes, bool guarded) {
    if (threadIdx.x >= lanes) return;
    int sum = 1;
    for (int step = 16; step > 0; step /= 2) {
        const int other = __shfl_down_sync(~0u, sum, step);  // warp-mask
        if (!guarded || threadIdx.x + step < lanes) sum += other;
    }
    if (threadIdx.x == 0) *out = sum;
}
CASE(shuffle_from_an_exited_lane) { short_sum<<<1, 32>>>(zeros(), 20, false); }
CASE(such_a_shuffle_ignored) { short_sum<<<1, 32>>>(zeros(), 20, true); }
CASE(such_a_shuffle_that_never_reaches_the_result) { short_sum<<<1, 32>>>(zeros(), 32, false); }

__global__ void eight_sums(int* out) {
    if (threadIdx.x >= 8) return;
    int sum = 1;
    for (int step = 4; step > 0; step /= 2) sum += __shfl_down_sync(0xff, sum, step);
    if (threadIdx.x == 0) *out = sum;
}
CASE(upper_lanes_hold_rubbish) { eight_sums<<<1, 32>>>(zeros()); }

__global__ void waits(int* flag, unsigned setter) {
    if (threadIdx.x == setter) atomicExch(flag, 1);
    while (atomicAdd(flag, 0) == 0) {  // hang
    }
}
CASE(flag_that_nobody_sets) { waits<<<2, 64>>>(zeros(), 64); }
CASE(flag_that_the_last_thread_sets) { waits<<<2, 64>>>(zeros(), 63); }

__global__ void barrier_inside_lock(int* lock) {
    while (atomicCAS(lock, 0, 1) != 0) {  // hang
    }
    __syncthreads();
    atomicExch(lock, 0);
}
CASE(barrier_inside_a_lock) { barrier_inside_lock<<<1, 8>>>(zeros()); }

__global__ void gives_up(volatile int* flag) {
    for (int tries = 0; tries < 20000 && *flag == 0; ++tries) {
    }
}
CASE(poll_with_a_limit) { gives_up<<<1, 2>>>(zeros()); }

__global__ void long_loop(const int* in, int* out) {
    int sum = 0;
    for (int i = 0; i < 1000000; ++i) sum += *in;
    *out = sum;
}
CASE(long_loop_over_one_value) { long_loop<<<1, 1>>>(zeros(), zeros()); }

__global__ void vector_load(const float* in, float4* out) {
    *out = *reinterpret_cast<const float4*>(in);  // misaligned
}
CASE(float4_at_an_odd_offset) { vector_load<<<1, 1>>>(zeros<float>() + 2, zeros<float4>()); }
CASE(float4_at_a_multiple_of_16) { vector_load<<<1, 1>>>(zeros<float>() + 4, zeros<float4>()); }

__global__ void carve(int ints) {
    extern __shared__ int raw[];
    double* rest = reinterpret_cast<double*>(raw + ints);
    rest[threadIdx.x] = 1;  // misaligned
}
CASE(doubles_after_three_ints) { carve<<<1, 4, 64>>>(3); }
CASE(doubles_after_four_ints) { carve<<<1, 4, 64>>>(4); }

__global__ void insists(int limit) { assert(threadIdx.x < limit); }  // api-error
CASE(failed_assertion) {
    int* memory = zeros();
    insists<<<1, 8>>>(4);
    cudaDeviceSynchronize();
    cudaFree(memory);
}
CASE(assertion_that_holds) { insists<<<1, 8>>>(8); }

__global__ void fill(int* out) { out[threadIdx.x] = 1; }
CASE(refused_launch_and_its_effects) {
    int *out, host[4];
    cudaMalloc(&out, 8192);
    fill<<<1, 2048>>>(out);  // api-error
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d\n", host[0]);
}
CASE(failed_allocation_and_its_effects) {
    int *out, host[4] = {};
    cudaMalloc(&out, size_t{1} << 40);  // api-error
    cudaMemcpy(out, host, sizeof host, cudaMemcpyHostToDevice);
    fill<<<1, 4>>>(out);
}
CASE(not_ready_is_no_failure) {
    fill<<<1, 4>>>(zeros());
    while (cudaStreamQuery(0) == cudaErrorNotReady) {
    }
}

__global__ void guarded_grid_barrier(unsigned count) {
    if (blockIdx.x * blockDim.x + threadIdx.x >= count) return;
    cooperative_groups::this_grid().sync();  // hang
}
void launch_together(unsigned count) {
    void* arguments[] = {&count};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(guarded_grid_barrier), 2, 32, arguments);
}
CASE(block_leaves_before_a_grid_barrier) { launch_together(32); }
CASE(every_block_reaches_the_grid_barrier) { launch_together(40); }
