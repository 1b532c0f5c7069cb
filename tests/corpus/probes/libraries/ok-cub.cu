// Probes CUB's warp and block primitives.
#include <cstdio>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

constexpr int THREADS = 96, EACH = 3, N = THREADS * EACH;

struct Larger {
    template <class T>
    __device__ T operator()(T a, T b) const {
        return a > b ? a : b;
    }
};
struct Differ {
    __device__ bool operator()(int a, int b) const { return a / 500 != b / 500; }
};
struct Before {
    __device__ bool operator()(int a, int b) const { return a < b; }
};

__global__ void warps(const int* in, int* out) {
    __shared__ cub::WarpReduce<float>::TempStorage sums[THREADS / 32];
    __shared__ cub::WarpReduce<int, 8>::TempStorage eights[THREADS / 8];
    __shared__ cub::WarpScan<int>::TempStorage scans[THREADS / 32];
    const int t = threadIdx.x;
    const float sum = cub::WarpReduce<float>(sums[t / 32]).Sum(in[t] * 0.1f, 20);
    const int most = cub::WarpReduce<int, 8>(eights[t / 8]).Reduce(in[t], Larger{});
    out[t] = t % 32 == 0 ? __float_as_int(sum) : 0;
    out[THREADS + t] = t % 8 == 0 ? most : 0;
    cub::WarpScan<int>(scans[t / 32]).ExclusiveSum(in[t], out[2 * THREADS + t]);
}

template <cub::BlockReduceAlgorithm How>
__global__ void reduce(const int* in, int* out) {
    using Reduce = cub::BlockReduce<float, THREADS, How>;
    __shared__ typename Reduce::TempStorage storage;
    const float sum = Reduce(storage).Sum(in[threadIdx.x] * 0.1f);
    __syncthreads();
    float value;
    if (threadIdx.x < 41) value = in[threadIdx.x];
    const float most = Reduce(storage).Reduce(value, Larger{}, 41);
    if (threadIdx.x == 0) out[0] = __float_as_int(sum), out[1] = most;
}

template <cub::BlockScanAlgorithm How>
__global__ void scan(const int* in, int* out) {
    using Load = cub::BlockLoad<int, THREADS, EACH, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<int, THREADS, How>;
    using Store = cub::BlockStore<int, THREADS, EACH, cub::BLOCK_STORE_TRANSPOSE>;
    __shared__ union {
        typename Load::TempStorage load;
        typename Scan::TempStorage scan;
        typename Store::TempStorage store;
    } storage;
    int items[EACH], total;
    Load(storage.load).Load(in, items, N - 7, 0);
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(items, items, total);
    items[1] += total;
    __syncthreads();
    Store(storage.store).Store(out, items, N - 5);
}

__global__ void radix_sort(const int* in, int* out) {
    using Sort = cub::BlockRadixSort<float, THREADS, EACH, int>;
    __shared__ Sort::TempStorage storage;
    float keys[EACH];
    int places[EACH];
    for (int i = 0; i < EACH; ++i) places[i] = threadIdx.x * EACH + i, keys[i] = in[places[i]] % 50 - 20.5f;
    Sort(storage).SortDescending(keys, places);
    cub::StoreDirectBlocked(threadIdx.x, out, places);
}

__global__ void merge_sort(const int* in, int* out) {
    using Sort = cub::BlockMergeSort<int, 64, EACH>;
    __shared__ Sort::TempStorage storage;
    int keys[EACH];
    cub::LoadDirectStriped<64>(threadIdx.x, in, keys);
    Sort(storage).Sort(keys, Before{});
    cub::StoreDirectBlocked(threadIdx.x, out, keys);
}

__global__ void flags_and_bins(const int* in, int* out) {
    using Flags = cub::BlockDiscontinuity<int, THREADS>;
    using Bins = cub::BlockHistogram<unsigned char, THREADS, EACH, 16>;
    __shared__ Flags::TempStorage flags;
    __shared__ Bins::TempStorage storage;
    __shared__ int bins[16];
    int items[EACH], heads[EACH];
    cub::LoadDirectBlocked(threadIdx.x, in, items);
    Flags(flags).FlagHeads(heads, items, Differ{});
    unsigned char samples[EACH];
    for (int i = 0; i < EACH; ++i) samples[i] = items[i] % 16;
    Bins(storage).Histogram(samples, bins);
    __syncthreads();
    heads[0] += 2 * bins[threadIdx.x % 16];
    cub::StoreDirectBlocked(threadIdx.x, out, heads);
}

int main() {
    int *in, *out;
    cudaMallocManaged(&in, N * sizeof(int));
    cudaMallocManaged(&out, N * sizeof(int));
    for (int i = 0; i < N; ++i) in[i] = (i + 3) * (i + 11) % 997;
    const auto run = [&](const char* name, void (*kernel)(const int*, int*), int threads = THREADS) {
        memset(out, 0, N * sizeof(int));
        kernel<<<1, threads>>>(in, out);
        const cudaError_t result = cudaDeviceSynchronize();
        unsigned hash = 0;
        for (int i = 0; i < N; ++i) hash = hash * 31 + out[i];
        printf("%s: %s %08x %d\n", name, cudaGetErrorName(result), hash, out[1]);
    };
    run("warps", warps);
    run("reduce by warps", reduce<cub::BLOCK_REDUCE_WARP_REDUCTIONS>);
    run("reduce by raking", reduce<cub::BLOCK_REDUCE_RAKING>);
    run("reduce in any order", reduce<cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>);
    run("scan by raking", scan<cub::BLOCK_SCAN_RAKING>);
    run("scan by warps", scan<cub::BLOCK_SCAN_WARP_SCANS>);
    run("radix sort", radix_sort);
    run("merge sort", merge_sort, 64);
    run("flags and bins", flags_and_bins);
    cudaFree(in);
    cudaFree(out);
}
