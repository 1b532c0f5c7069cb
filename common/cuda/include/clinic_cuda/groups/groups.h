// The group that stands for any other, a block, and the grid.
#pragma once

#include "clinic_cuda/base/asynchronous.h"
#include "cuda_runtime.h"

namespace __clinic {

CLINIC_DEVICE_INLINE unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
CLINIC_DEVICE_INLINE unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
CLINIC_DEVICE_INLINE unsigned lane() { return rank_in_block() % 32; }
CLINIC_DEVICE_INLINE unsigned lowest_bits(unsigned count) { return count < 32 ? (1U << count) - 1 : ~0U; }

/// The phase of a barrier in two steps at which a thread has arrived.
struct Arrival {
    unsigned parity;
};

/// Each phase of the grid's barrier in two steps adds 2^31 to this, whatever the size of the grid.
template <int = 0>
CLINIC_DEVICE unsigned grid_arrivals;

enum class GroupKind : unsigned char { Lanes, Warps, Block, Grid };

/// Which threads a group has, as one of them sees it.
struct Membership {
    GroupKind kind;
    unsigned lanes;  ///< Those of this thread's warp.
    unsigned long long size, rank;
};

}  // namespace __clinic

namespace cooperative_groups {

class thread_group {
public:
    using arrival_token = __clinic::Arrival;

    CLINIC_DEVICE_INLINE explicit thread_group(__clinic::Membership members) : members_(members) {}

    CLINIC_DEVICE_INLINE unsigned long long size() const { return members_.size; }
    CLINIC_DEVICE_INLINE unsigned long long num_threads() const { return members_.size; }
    CLINIC_DEVICE_INLINE unsigned long long thread_rank() const { return members_.rank; }
    CLINIC_DEVICE_INLINE __clinic::Membership __members() const { return members_; }

    CLINIC_DEVICE_INLINE void sync() const {
        switch (members_.kind) {
            case __clinic::GroupKind::Lanes: return __syncwarp(members_.lanes);
            case __clinic::GroupKind::Warps:
                return __clinic_device_group_barrier(__clinic::rank_in_block() - members_.rank, members_.size);
            case __clinic::GroupKind::Block: return __syncthreads();
            case __clinic::GroupKind::Grid: return __clinic_device_grid_barrier();
        }
    }

protected:
    __clinic::Membership members_;
};

class thread_block : public thread_group {
public:
    CLINIC_DEVICE_INLINE thread_block() : thread_group({__clinic::GroupKind::Block, ~0U, size(), thread_rank()}) {}

    static CLINIC_DEVICE_INLINE void sync() { __syncthreads(); }
    static CLINIC_DEVICE_INLINE arrival_token barrier_arrive() {
        return {__clinic_device_phase_arrive_at(__clinic::kGroupsBarrier, 0)};
    }
    static CLINIC_DEVICE_INLINE void barrier_wait(arrival_token&& token) {
        __clinic_device_phase_wait_at(__clinic::kGroupsBarrier, token.parity);
    }
    static CLINIC_DEVICE_INLINE unsigned size() { return __clinic::threads_in_block(); }
    static CLINIC_DEVICE_INLINE unsigned num_threads() { return size(); }
    static CLINIC_DEVICE_INLINE unsigned thread_rank() { return __clinic::rank_in_block(); }
    static CLINIC_DEVICE_INLINE dim3 group_index() { return blockIdx; }
    static CLINIC_DEVICE_INLINE dim3 thread_index() { return threadIdx; }
    static CLINIC_DEVICE_INLINE dim3 group_dim() { return blockDim; }
    static CLINIC_DEVICE_INLINE dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
public:
    CLINIC_DEVICE_INLINE grid_group() : thread_group({__clinic::GroupKind::Grid, ~0U, size(), thread_rank()}) {}

    static CLINIC_DEVICE_INLINE bool is_valid() { return __clinic_device_is_cooperative(); }
    static CLINIC_DEVICE_INLINE void sync() { __clinic_device_grid_barrier(); }
    template <int Unused = 0>
    static CLINIC_DEVICE arrival_token barrier_arrive() {
        // The whole barrier says what is wrong with the launch.
        if (!is_valid()) sync();
        __syncthreads();
        if (thread_block::thread_rank() != 0) return {0};
        __threadfence();
        const unsigned share = block_rank() == 0 ? (1U << 31) - (num_blocks() - 1) : 1;
        return {atomicAdd(&__clinic::grid_arrivals<Unused>, share) >> 31};
    }
    template <int Unused = 0>
    static CLINIC_DEVICE void barrier_wait(arrival_token&& token) {
        if (thread_block::thread_rank() == 0) {
            while (atomicOr(&__clinic::grid_arrivals<Unused>, 0) >> 31 == token.parity) {
            }
            __threadfence();
        }
        __syncthreads();
    }
    static CLINIC_DEVICE_INLINE unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static CLINIC_DEVICE_INLINE unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static CLINIC_DEVICE_INLINE unsigned long long size() { return num_blocks() * thread_block::size(); }
    static CLINIC_DEVICE_INLINE unsigned long long num_threads() { return size(); }
    static CLINIC_DEVICE_INLINE unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static CLINIC_DEVICE_INLINE dim3 group_dim() { return gridDim; }
    static CLINIC_DEVICE_INLINE dim3 dim_blocks() { return gridDim; }
    static CLINIC_DEVICE_INLINE dim3 block_index() { return blockIdx; }
    static CLINIC_DEVICE_INLINE dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static CLINIC_DEVICE_INLINE dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

/// Tiles wider than a warp once needed this scratch space from the program.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {
    char unused;
};

CLINIC_DEVICE_INLINE thread_block this_thread_block() { return {}; }
CLINIC_DEVICE_INLINE grid_group this_grid() { return {}; }

template <unsigned MaxBlockSize>
CLINIC_DEVICE_INLINE thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*scratch*/) {
    return {};
}

}  // namespace cooperative_groups
