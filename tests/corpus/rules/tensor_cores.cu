#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cuda/barrier>

#include "cases.h"

using namespace nvcuda;
using Left = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;

__global__ void load_misplaced(const half* a, int offset, int stride) {
    Left left;
    wmma::load_matrix_sync(left, a + offset, stride);  // misaligned
}
CASE(tile_at_an_odd_address) { load_misplaced<<<1, 32>>>(zeros<half>(), 1, 16); }
// misaligned: load_misplaced
CASE(tile_with_an_odd_stride) { load_misplaced<<<1, 32>>>(zeros<half>(), 0, 17); }
CASE(tile_in_its_place) { load_misplaced<<<1, 32>>>(zeros<half>(), 16, 32); }

__global__ void load_last_rows(const half* a) {
    Left left;
    wmma::load_matrix_sync(left, a + 16, 16);  // out-of-bounds
}
CASE(tile_past_the_end) { load_last_rows<<<1, 32>>>(zeros<half>(256)); }

__global__ void load_by_half_a_warp(const half* a) {
    Left left;
    if (threadIdx.x < 16) wmma::load_matrix_sync(left, a, 16);  // warp-mask
}
CASE(tile_loaded_by_half_a_warp) { load_by_half_a_warp<<<1, 32>>>(zeros<half>()); }

__global__ void widen(const __nv_fp8_e4m3* in, float* out) {
    out[threadIdx.x] = float(in[threadIdx.x]);  // out-of-bounds
}
CASE(eight_bit_floats_past_the_end) { widen<<<1, 9>>>(zeros<__nv_fp8_e4m3>(8), zeros<float>()); }

__global__ void staged(const int* in, int* out, int groups_left) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], in + threadIdx.x, sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(groups_left);
    out[threadIdx.x] = tile[threadIdx.x];  // race
}
CASE(copy_read_before_its_wait) { staged<<<1, 32>>>(zeros(), zeros(), 1); }
CASE(copy_read_after_its_wait) { staged<<<1, 32>>>(zeros(), zeros(), 0); }

__global__ void split(int* out, bool waits_first) {
    __shared__ int tile[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> ready;
    if (threadIdx.x == 0) init(&ready, 64);
    __syncthreads();
    tile[threadIdx.x] = 1;
    auto token = ready.arrive();
    if (waits_first) ready.wait(std::move(token));
    out[threadIdx.x] = tile[63 - threadIdx.x];  // race
}
CASE(read_between_arrival_and_wait) { split<<<1, 64>>>(zeros(), false); }
CASE(read_after_arrival_and_wait) { split<<<1, 64>>>(zeros(), true); }

__global__ void ptx_load(const int* in, int* out) {
    asm("ld.global.nc.u32 %0, [%1+4];" : "=r"(out[threadIdx.x]) : "l"(in + threadIdx.x));  // out-of-bounds
}
CASE(ptx_load_past_the_end) { ptx_load<<<1, 8>>>(zeros(8), zeros()); }

__global__ void ptx_store() {
    __shared__ int cell;
    const unsigned address = __cvta_generic_to_shared(&cell);
    asm volatile("st.shared.u32 [%0], %1;" ::"r"(address), "r"(threadIdx.x));  // race
}
CASE(ptx_stores_that_race) { ptx_store<<<1, 2>>>(); }

__global__ void ptx_guarded(const int* in, int* out) {
    int value;
    asm("{ .reg .pred p; setp.lt.u32 p, %2, 4; @p ld.global.u32 %0, [%1]; }" : "=r"(value) : "l"(in), "r"(threadIdx.x));
    out[threadIdx.x] = value;  // uninitialized
}
CASE(ptx_result_left_unset) { ptx_guarded<<<1, 8>>>(zeros(), zeros()); }
CASE(ptx_result_always_set) { ptx_guarded<<<1, 4>>>(zeros(), zeros()); }
