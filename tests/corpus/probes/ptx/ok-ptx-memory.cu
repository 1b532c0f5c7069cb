// Probes inline PTX's special registers, loads, stores, atomics, warp operations, barriers and asynchronous copies.
#include <cstdio>

constexpr int THREADS = 64, ROWS = 64;
__constant__ unsigned table[4] = {5, 6, 7, 8};

#define SPECIAL(name)                                          \
    [] {                                                       \
        unsigned value;                                        \
        asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); \
        return value;                                          \
    }()
#define ONE(text, ...)                                             \
    [&] {                                                          \
        unsigned value;                                            \
        asm volatile(text : "=r"(value) : __VA_ARGS__ : "memory"); \
        return value;                                              \
    }()
#define DO(text, ...) asm volatile(text : : __VA_ARGS__ : "memory")

__global__ void probe(const unsigned* in, unsigned* out, unsigned* cells) {
    __shared__ __align__(16) unsigned tile[THREADS * 4];
    __shared__ unsigned long long barrier;
    extern __shared__ unsigned dynamic[];
    const unsigned rank = threadIdx.y * blockDim.x + threadIdx.x, mine = in[rank];
    const unsigned own = __cvta_generic_to_shared(&tile[4 * rank]), gate = __cvta_generic_to_shared(&barrier);
    const auto put = [&](unsigned value) { out[rank] = value, out += THREADS; };

    put(SPECIAL("tid.x") + 100 * SPECIAL("tid.y") + 10000 * SPECIAL("ntid.x") + SPECIAL("ctaid.x") +
        SPECIAL("nctaid.z"));
    put(SPECIAL("laneid"));
    put(SPECIAL("lanemask_lt") ^ SPECIAL("lanemask_ge") * 3 ^ SPECIAL("lanemask_eq") * 5);
    put(SPECIAL("lanemask_le") ^ SPECIAL("lanemask_gt") * 3);
    put(SPECIAL("dynamic_smem_size") + (SPECIAL("smid") < SPECIAL("nsmid")) + (SPECIAL("warpid") < SPECIAL("nwarpid")));
    put(ONE("mov.u32 %0, WARP_SZ;", "r"(0)));

    put(ONE("ld.global.nc.L1::no_allocate.L2::128B.u32 %0, [%1+4];", "l"(in + rank)));
    put(ONE("ld.global.cs.s8 %0, [%1+-1];", "l"(in + rank + 1)));
    put(ONE("ld.u16 %0, [%1];", "l"(in + rank)));
    put(ONE("ld.const.u32 %0, [%1];", "l"(__cvta_generic_to_constant(&table[rank % 4]))));
    unsigned a, b, c, d;
    asm("ld.global.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(in + 4 * rank));
    DO("st.shared.v4.b32 [%0], {%4, %3, %2, %1};", "r"(own), "r"(a), "r"(b), "r"(c), "r"(d));
    DO("st.shared.u8 [%0+1], %1;", "r"(own), "r"(rank));
    asm volatile("bar.sync 0;" ::: "memory");
    put(ONE("ld.volatile.shared.u32 %0, [%1];", "r"(own - 16 * rank + 16 * (63 - rank))));
    put(
        ONE("{ .reg .u64 wide; .reg .u32 narrow; cvta.to.shared.u64 wide, %1; cvt.u32.u64 narrow, wide;"
            "ld.shared.u32 %0, [narrow+8]; }",
            "l"(&tile[rank])));
    put(ONE("{ .reg .pred p; setp.lt.u32 p, %2, 9; mov.b32 %0, 77; @p ld.global.u32 %0, [%1]; }", "l"(in + 20 * rank),
            "r"(rank)));
    put(ONE("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 2, p; }", "l"(rank % 2 ? tile : cells)));
    DO("prefetch.global.L2 [%0];", "l"(in));

    DO("st.relaxed.gpu.global.u32 [%0], %1;", "l"(cells + rank), "r"(mine));
    put(ONE("atom.global.add.u32 %0, [%1], 3;", "l"(cells + rank)));
    put(ONE("atom.acq_rel.gpu.cas.b32 %0, [%1], %2, 12;", "l"(cells + rank), "r"(mine + 3 * (rank % 2))));
    put(ONE("atom.global.max.s32 %0, [%1], -5;", "l"(cells + rank)));
    DO("red.release.gpu.global.xor.b32 [%0], 9;", "l"(cells + rank));
    asm volatile("fence.acq_rel.gpu; membar.cta;" ::: "memory");
    put(ONE("ld.acquire.gpu.global.u32 %0, [%1];", "l"(cells + rank)));
    DO("red.global.add.f32 [%0], %1;", "l"(cells + THREADS), "f"(0.5f));

    put(ONE("shfl.sync.bfly.b32 %0, %1, 5, 31, -1;", "r"(mine)));
    put(ONE("shfl.sync.idx.b32 %0, %1, %2, 0x181f, 0xffffffff;", "r"(mine), "r"(rank * 3)));
    put(ONE("{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 3, 0x1000, -1; @p add.u32 %0, %0, 1; }", "r"(mine)));
    put(ONE("{ .reg .pred p; shfl.sync.down.b32 %0|p, %1, 4, 20, -1; @p add.u32 %0, %0, 1; }", "r"(mine)));
    put(ONE("{ .reg .pred p; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1; }", "r"(mine)));
    put(ONE("{ .reg .pred p; setp.lt.u32 p, %1, 40; vote.sync.all.pred p, p, -1; selp.u32 %0, 1, 0, p; }", "r"(rank)));
    put(ONE("match.any.sync.b32 %0, %1, -1;", "r"(mine % 3)));
    put(ONE("redux.sync.min.s32 %0, %1, -1;", "r"(mine)));
    put(ONE("{ .reg .pred p; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }", "r"(mine)));

    DO("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;", "r"(own), "l"(in + 4 * rank), "r"(rank % 5 * 4));
    asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory");
    DO("bar.sync %0, 32;", "r"(1 + rank / 32));
    put(tile[4 * (rank ^ 1)] + tile[4 * (rank ^ 1) + 3]);
    if (rank == 0) DO("mbarrier.init.shared.b64 [%0], %1;", "r"(gate), "r"(THREADS));
    asm volatile("barrier.sync.aligned 0;" ::: "memory");
    DO("cp.async.ca.shared.global [%0], [%1], 4;", "r"(unsigned(__cvta_generic_to_shared(dynamic + rank))),
       "l"(in + rank));
    DO("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];", "r"(gate));
    DO("{ .reg .pred done; wait: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], 0; @!done bra.uni wait; }",
       "r"(gate));
    put(dynamic[63 - rank]);
    tile[rank] = mine * 7;
    DO("{ .reg .pred done; .reg .b64 token; mbarrier.arrive.shared.b64 token, [%0];\n"
       "again: mbarrier.test_wait.shared.b64 done, [%0], token; @!done bra again; }",
       "r"(gate));
    put(tile[63 - rank]);
    put(ONE("ld.relaxed.gpu.u32 %0, [%1];", "l"(cells + THREADS)));
}

int main() {
    unsigned *in, *out, *cells;
    cudaMallocManaged(&in, 4 * THREADS * sizeof(unsigned));
    cudaMallocManaged(&out, ROWS * THREADS * sizeof(unsigned));
    cudaMallocManaged(&cells, (THREADS + 1) * sizeof(unsigned));
    for (unsigned i = 0; i < 4 * THREADS; ++i) in[i] = (i + 1) * 2654435761u;
    memset(out, 0, ROWS * THREADS * sizeof(unsigned));
    cells[THREADS] = 0;
    probe<<<1, dim3(16, 4), THREADS * sizeof(unsigned)>>>(in, out, cells);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int row = 0; row < 32; ++row) {
        unsigned hash = 0;
        for (int i = 0; i < THREADS; ++i) hash = hash * 31 + out[row * THREADS + i];
        printf("row %d: %08x, thread 37: %08x\n", row, hash, out[row * THREADS + 37]);
    }
    cudaFree(in);
    cudaFree(out);
    cudaFree(cells);
}
