#include "cases.h"

enum class Fence { None, Block, Device };

__device__ void fence(Fence kind) {
    if (kind == Fence::Block) __threadfence_block();
    if (kind == Fence::Device) __threadfence();
}

__global__ void locked_sum(int* lock, int* sum, Fence kind) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    fence(kind);
    *sum += 1;  // race
    fence(kind);
    atomicExch(lock, 0);
}
CASE(lock_with_no_fence) { locked_sum<<<3, 2>>>(zeros(), zeros(), Fence::None); }
// race: locked_sum
CASE(lock_with_a_narrow_fence) { locked_sum<<<3, 2>>>(zeros(), zeros(), Fence::Block); }
CASE(lock_in_one_block) { locked_sum<<<1, 64>>>(zeros(), zeros(), Fence::Block); }
CASE(lock) { locked_sum<<<40, 64>>>(zeros(), zeros(), Fence::Device); }

__global__ void volatile_sum(int* lock, volatile int* sum, Fence before_release) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    *sum = *sum + 1;  // race
    fence(before_release);
    atomicExch(lock, 0);
}
CASE(lock_with_only_the_first_fence) { volatile_sum<<<3, 1>>>(zeros(), zeros(), Fence::None); }
CASE(lock_around_volatile_data) { volatile_sum<<<3, 8>>>(zeros(), zeros(), Fence::Device); }

__global__ void released_by_a_store(int* lock, int* sum, Fence before_release) {
    while (atomicExch(lock, 1) != 0) {  // race
    }
    __threadfence();
    *sum += 1;
    fence(before_release);
    *static_cast<volatile int*>(lock) = 0;
}
CASE(volatile_release_with_no_fence) { released_by_a_store<<<3, 1>>>(zeros(), zeros(), Fence::None); }
CASE(volatile_release_after_a_fence) { released_by_a_store<<<8, 2>>>(zeros(), zeros(), Fence::Device); }

__global__ void last_block(unsigned* count, int* partial, int* total, Fence before, Fence after) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = blockIdx.x;  // race
        fence(before);
        is_last = atomicInc(count, gridDim.x) == gridDim.x - 1;
        fence(after);
    }
    __syncthreads();
    if (!is_last) return;
    if (threadIdx.x < gridDim.x) atomicAdd(total, partial[threadIdx.x]);
    if (threadIdx.x == 0) *count = 0;
}
void launch_last_block(Fence before, Fence after) {
    last_block<<<8, 32>>>(zeros<unsigned>(), zeros(), zeros(), before, after);
}
CASE(last_block_with_no_fence) { launch_last_block(Fence::None, Fence::None); }
// race: last_block
CASE(last_block_with_a_narrow_fence) { launch_last_block(Fence::Block, Fence::Device); }
// race: last_block
CASE(last_block_with_a_late_fence) { launch_last_block(Fence::None, Fence::Device); }
CASE(last_block_with_the_writers_fence) { launch_last_block(Fence::Device, Fence::None); }

__global__ void all_threads_publish(unsigned* count, int* data, int* total, bool barrier) {
    __shared__ bool is_last;
    data[blockIdx.x * blockDim.x + threadIdx.x] = 1;  // race
    __threadfence();
    if (barrier) __syncthreads();
    if (threadIdx.x == 0) is_last = atomicAdd(count, 1) == gridDim.x - 1;
    __syncthreads();
    for (int i = threadIdx.x; is_last && i < gridDim.x * blockDim.x; i += blockDim.x) atomicAdd(total, data[i]);
}
CASE(ticket_before_the_block_is_done) { all_threads_publish<<<4, 64>>>(zeros<unsigned>(), zeros(), zeros(), false); }
CASE(fence_then_barrier_then_ticket) { all_threads_publish<<<4, 64>>>(zeros<unsigned>(), zeros(), zeros(), true); }

__global__ void trusts_block_order(int* count, int* partial, int* total) {
    partial[blockIdx.x] = 1;
    __threadfence();
    atomicAdd(count, 1);
    if (blockIdx.x == gridDim.x - 1) *total = partial[0];  // race
}
CASE(highest_block_taken_for_the_last) { trusts_block_order<<<4, 1>>>(zeros(), zeros(), zeros()); }

__global__ void resets_counter(unsigned* count) {
    if (atomicAdd(count, 1) == gridDim.x - 1) *count = 0;
}
CASE(last_ticket_resets_the_counter) { resets_counter<<<8, 1>>>(zeros<unsigned>()); }

__global__ void hand_over(int* data, int* flag, int* out, Fence kind, bool atomic_flag) {
    if (blockIdx.x == 1) {
        *data = 5;  // race
        fence(kind);
        if (atomic_flag) {
            atomicExch(flag, 1);
        } else {
            *(volatile int*)flag = 1;
        }
    } else {
        while (*(volatile int*)flag == 0) {
        }
        *out = *data;
    }
}
CASE(flag_with_no_fence) { hand_over<<<2, 1>>>(zeros(), zeros(), zeros(), Fence::None, true); }
CASE(volatile_poll_of_an_atomic_flag) { hand_over<<<2, 1>>>(zeros(), zeros(), zeros(), Fence::Device, true); }
CASE(volatile_flag_after_a_fence) { hand_over<<<2, 1>>>(zeros(), zeros(), zeros(), Fence::Device, false); }

__global__ void relay(int* data, int* flags, int* out) {
    if (blockIdx.x == 0) *data = 5;
    if (blockIdx.x > 0) {
        while (atomicAdd(&flags[blockIdx.x - 1], 0) == 0) {
        }
    }
    __threadfence();
    atomicExch(&flags[blockIdx.x], 1);
    out[blockIdx.x] = blockIdx.x > 0 ? *data : 0;
}
CASE(order_is_passed_along_a_chain) { relay<<<50, 1>>>(zeros(), zeros(), zeros()); }

__global__ void home_made_grid_barrier(int* arrived, int* data, int* out, Fence kind) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = i;  // race
    __syncthreads();
    if (threadIdx.x == 0) {
        fence(kind);
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {
        }
    }
    __syncthreads();
    out[i] = data[(i + 100) % (gridDim.x * blockDim.x)];
}
CASE(grid_barrier_with_no_fence) { home_made_grid_barrier<<<16, 64>>>(zeros(), zeros(), zeros(), Fence::None); }
CASE(grid_barrier) { home_made_grid_barrier<<<16, 64>>>(zeros(), zeros(), zeros(), Fence::Device); }

__global__ void ticket_lock(unsigned* next, volatile unsigned* serving, int* sum) {
    const unsigned mine = atomicAdd(next, 1);
    while (*serving != mine) {
    }
    __threadfence();
    *sum += 1;
    __threadfence();
    *serving = *serving + 1;
}
CASE(ticket_lock) { ticket_lock<<<4, 8>>>(zeros<unsigned>(), zeros<unsigned>(), zeros()); }
