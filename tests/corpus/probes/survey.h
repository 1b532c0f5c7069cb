// Evaluates each expression of ROWS on 1024 sets of edge and random inputs, and prints a hash of the result's bits.
// With any argument it prints every result, which shows where two machines part.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

typedef unsigned long long u64;
struct Inputs {
    unsigned a, b, c;
    u64 p, q;
    float x, y, z;
    double d, e, f;
    unsigned short h[6];
};
constexpr int EDGES = 24, SETS = 1024;

template <class T>
__device__ u64 bits(T value) {
    u64 all = 0;
    memcpy(&all, &value, sizeof value);
    return all;
}

__global__ void evaluate(const Inputs* inputs, u64* out) {
    const Inputs in = inputs[blockIdx.x * blockDim.x + threadIdx.x];
    const unsigned a = in.a, b = in.b, c = in.c;
    const int i = a, j = b, k = c;
    const u64 p = in.p, q = in.q;
    const long long m = p, n = q;
    const float x = in.x, y = in.y, z = in.z;
    const double d = in.d, e = in.e, f = in.f;
    LOCALS
    out += blockIdx.x * blockDim.x + threadIdx.x;
#define COMPUTE(...)          \
    *out = bits(__VA_ARGS__); \
    out += SETS;
    ROWS(COMPUTE)
}

static u64 next() {
    static u64 state = 1;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return state ^ state >> 29;
}
static double real(int widest) {
    double unit = (long long)next() * 0x1p-63;
    return ldexp(unit, int(next() % widest) - widest / 4);
}

static std::vector<Inputs> makeInputs() {
    const unsigned words[EDGES] = {0,          1,          2,          7,          31,         32,
                                   33,         64,         0x80,       0xff,       0x7fff,     0x8000,
                                   0xffff,     0x800000,   0xffffff,   0x1000001,  0x7f7f7f7f, 0x7fff8000,
                                   0x7fffffff, 0x80000000, 0x80808080, 0x80007fff, 0xfffffffe, 0xffffffff};
    const double reals[EDGES] = {0.0,     -0.0,   0.5,      -0.5,        1,       -1,       1.5,       2.5,
                                 -2.5,    0.1,    255.5,    65520,       0x1p31,  -0x1p31,  0x1p32,    0x1p63,
                                 -0x1p64, 3.4e38, 0x1p-149, -0x1.8p-127, 0x1p-25, INFINITY, -INFINITY, NAN};
    const unsigned short halves[EDGES] = {0,      0x8000, 1,      0x83ff, 0x400,  0x80,   0x3800, 0x3c00,
                                          0xbc00, 0x3c01, 0x3e00, 0x3f80, 0xbf80, 0x4100, 0xc100, 0x5bff,
                                          0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7f7f, 0x7f80, 0xff80, 0x7fc0};
    std::vector<Inputs> all(SETS);
    for (int s = 0; s < SETS; s++) {
        Inputs& in = all[s];
        const int u = s % EDGES, v = s / EDGES, w = (s * 7 + v * 5) % EDGES;
        if (v < EDGES) {
            in = {words[u],
                  words[v],
                  words[w],
                  u64(words[u]) << 32 | words[w],
                  u64(words[v]) << 32 | words[u],
                  float(reals[u]),
                  float(reals[v]),
                  float(reals[w]),
                  reals[u],
                  reals[v],
                  reals[w],
                  {halves[u], halves[v], halves[w], halves[v], halves[w], halves[u]}};
        } else {
            in = {unsigned(next()), unsigned(next()), unsigned(next()), next() >> s % 50,       next(),
                  float(real(80)),  float(real(40)),  float(real(40)),  real(s % 8 ? 80 : 800), real(40),
                  real(40)};
            for (unsigned short& half : in.h) half = s % 2 ? next() : (next() & 0x87ff) | 0x3800;
        }
    }
    return all;
}

int main(int argc, char**) {
#define NAME(...) #__VA_ARGS__,
    const std::vector<const char*> names = {ROWS(NAME)};
    std::vector<u64> results(names.size() * SETS);
    Inputs* inputs;
    u64* out;
    cudaMalloc(&inputs, SETS * sizeof(Inputs));
    cudaMalloc(&out, results.size() * sizeof(u64));
    cudaMemcpy(inputs, makeInputs().data(), SETS * sizeof(Inputs), cudaMemcpyHostToDevice);
    evaluate<<<SETS / 32, 32>>>(inputs, out);
    cudaMemcpy(results.data(), out, results.size() * sizeof(u64), cudaMemcpyDeviceToHost);
    const u64* result = results.data();
    for (const char* name : names) {
        u64 hash = 0;
        for (int s = 0; s < SETS; s++, result++) {
            hash = (hash ^ hash >> 31 ^ *result) * 0x9e3779b97f4a7c15ull + 1;
            if (argc > 1) printf("%llx ", *result);
        }
        printf("%08x %s\n", unsigned(hash >> 32), name);
    }
    cudaFree(inputs);
    cudaFree(out);
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    return 0;
}
