// Probes blocks, tiles, coalesced groups and partitions, their collectives, and a grid that waits for itself.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "../try.h"
namespace cg = cooperative_groups;

struct Wide {
    int a;
    double b;
    short c;
};
__device__ int describe(cg::thread_group group) {
    group.sync();
    return 100 * group.size() + group.thread_rank();
}
__device__ int odd(int v, int what) {
    if (v % 3 != 1) return -1;
    cg::coalesced_group g = cg::coalesced_threads();
    switch (what) {
        case 0: return describe(g);
        case 1: return g.shfl(v, 2);
        case 2: return g.shfl_down(v, 2);
        case 3: return g.shfl_up(v, 3);
        case 4: return g.ballot(v & 1);
        case 5: return cg::reduce(g, v, cg::plus<int>());
        case 6: return cg::exclusive_scan(g, v);
        case 7: return g.match_any(v & 2) + 10000 * g.meta_group_size();
        default: return describe(cg::tiled_partition(g, 4));
    }
}
// clang-format off
#define ROWS(X) \
    X(describe(block)) X(describe(eight)) X(describe(cg::tiled_partition(block, 4))) X(describe(cg::this_thread())) \
    X(block.thread_index().y + 10 * block.dim_threads().x + 1000 * block.group_index().x) \
    X(100 * eight.meta_group_size() + eight.meta_group_rank()) \
    X(100 * four.meta_group_size() + four.meta_group_rank()) X(eight.shfl(v, 3)) X(eight.shfl(v, 11)) \
    X(eight.shfl_up(v, 2)) X(eight.shfl_down(v, 3)) X(eight.shfl_xor(v, 5)) \
    X(warp.shfl_down(Wide{1, v * 2.0, 3}, 1).b) X(eight.ballot(v % 3 == 0)) X(eight.any(v == 9)) X(eight.all(v != 9)) \
    X(eight.match_any(v / 3)) X(eight.match_all(v / 12, flag)) X(cg::reduce(eight, v, cg::plus<int>())) \
    X(cg::reduce(warp, v % 7, cg::greater<int>())) X(cg::reduce(four, v, cg::less<int>())) \
    X(cg::reduce(four, v, cg::bit_xor<int>())) X(bitsOf(cg::reduce(warp, 1.0f / (v + 1), cg::plus<float>()))) \
    X(bitsOf(cg::inclusive_scan(warp, 1.0f / (v + 1)))) X(cg::reduce(eight, v, [](int a, int b) { return a | b; })) \
    X(cg::inclusive_scan(eight, v)) X(cg::exclusive_scan(eight, v)) \
    X(cg::inclusive_scan(eight, v * 5 % 7, cg::greater<int>())) X(cg::exclusive_scan(eight, v + 1, cg::less<int>())) \
    X(describe(cg::labeled_partition(warp, v % 5))) X(describe(cg::binary_partition(eight, v % 3 == 0))) \
    X(100 * cg::labeled_partition(warp, v % 5).meta_group_size() + \
      cg::labeled_partition(warp, v % 5).meta_group_rank()) \
    X(100 * cg::binary_partition(warp, v % 3 == 0).meta_group_size() + \
      cg::binary_partition(warp, v % 3 == 0).meta_group_rank()) \
    X(cg::reduce(cg::labeled_partition(warp, v % 5), v, cg::plus<int>())) \
    X(cg::invoke_one_broadcast(eight, [] { return 5; })) X(cg::reduce(wide, v, cg::plus<int>())) \
    X(cg::inclusive_scan(wide, v)) X(wide.shfl(v, 40)) X(wide.any(v == 3) + 2 * wide.all(v != 3)) X(odd(v, 0)) \
    X(odd(v, 1)) X(odd(v, 2)) X(odd(v, 3)) X(odd(v, 4)) X(odd(v, 5)) X(odd(v, 6)) X(odd(v, 7)) X(odd(v, 8))
// clang-format on

__device__ int bitsOf(float value) { return __float_as_int(value) & 0xfff; }
__global__ void table(int* out) {
    cg::thread_block block = cg::this_thread_block();
    auto wide = cg::tiled_partition<64>(block);
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    cg::thread_block_tile<8> eight = cg::tiled_partition<8>(block);
    auto four = cg::tiled_partition<4>(eight);
    int v = block.thread_rank(), flag;
#define COMPUTE(...)           \
    out[v] = int(__VA_ARGS__); \
    out += 128;                \
    cg::sync(block);
    ROWS(COMPUTE)
}
__global__ void rotate(int* values, int rounds) {
    __shared__ int staged[48];
    cg::grid_group grid = cg::this_grid();
    const int rank = grid.thread_rank();
    if (rank == 0) printf("valid %d threads %d blocks %d\n", grid.is_valid(), int(grid.size()), int(grid.num_blocks()));
    if (!grid.is_valid()) return;
    values[rank] = 1000 * grid.block_rank() + rank;
    for (int round = 0; round < rounds; round++) {
        grid.sync();
        const int taken = values[(rank + 50) % grid.num_threads()];
        cg::sync(grid);
        values[rank] = taken + 1;
    }
    cg::thread_block block = cg::this_thread_block();
    block.sync();
    cg::memcpy_async(block, staged, values + 48 * grid.block_rank(), sizeof staged);
    cg::wait(block);
    values[rank] = staged[47 - block.thread_rank()];
}
int main() {
    int *out, rounds = 3;
    cudaMallocManaged(&out, 64 * 128 * sizeof(int));
    table<<<1, dim3(16, 8)>>>(out);
    cudaDeviceSynchronize();
    const int* row = out;
#define PRINT(...)                                                                                     \
    printf("%s:", #__VA_ARGS__);                                                                       \
    for (int i : {0, 1, 2, 3, 4, 7, 8, 9, 10, 13, 22, 28, 31, 34, 61, 64, 127}) printf(" %d", row[i]); \
    puts("");                                                                                          \
    row += 128;
    ROWS(PRINT)
    rotate<<<2, 48>>>(out, rounds);
    TRY(cudaDeviceSynchronize());
    void* arguments[] = {&out, &rounds};
    TRY(cudaLaunchCooperativeKernel((void*)rotate, dim3(3, 2), dim3(24, 2), arguments));
    TRY(cudaDeviceSynchronize());
    printf("%d %d %d\n", out[0], out[100], out[287]);
    cudaFree(out);
    return 0;
}
