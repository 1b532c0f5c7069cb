// Inputs for the tensor cores' probes, and a hash of their results.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <cstring>

/// One warp for each kind of input: similar sizes, a wide range, tiny, huge, with special values, and mostly zero.
constexpr int WARPS = 6;

static unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return state >> 32;
}

/// `reach` is the largest exponent that the type has.
static double real(int warp, int reach) {
    const double unit = int(next()) * 0x1p-31;
    const double special[] = {INFINITY, -INFINITY, NAN, 0.0, -0.0};
    const unsigned pick = next();
    switch (warp) {
        case 0: return unit;
        case 1: return ldexp(unit, int(pick % 20) - 14);
        case 2: return ldexp(unit, -reach / (reach > 15 ? 2 : 1) - int(pick % 10));
        case 3: return ldexp(unit, reach / 2 + int(pick % 3));
        case 4: return pick % 60 < 5 ? special[pick % 60] : unit;
        default: return pick % 6 == 0 ? ldexp(unit, int(pick % 7) - 9) : pick % 8 == 1 ? 0.0 : -0.0;
    }
}

static void pick(__half& to, int warp, bool) { to = __float2half(real(warp, 15)); }
static void pick(__nv_bfloat16& to, int warp, bool) { to = __float2bfloat16(real(warp, 127)); }
static void pick(float& to, int warp, bool isSum) { to = real(warp, isSum && warp / 2 == 1 ? 250 : 127); }
static void pick(double& to, int warp, bool) { to = real(warp == 4 ? 1 : warp, 1023) * 1.1; }
static void pick(int& to, int warp, bool) { to = warp == 3 ? 0x7fffc000 + next() % 0x8000 : int(next()) >> 12; }
static void pick(signed char& to, int, bool) { to = next(); }
static void pick(unsigned char& to, int, bool) { to = next(); }

template <class T>
T* sample(int perWarp, bool isSum = false) {
    T* values;
    cudaMallocManaged(&values, WARPS * perWarp * sizeof(T));
    for (int i = 0; i < WARPS * perWarp; i++) pick(values[i], i / perWarp, isSum);
    return values;
}

static unsigned hashOf(const void* bytes, size_t size) {
    unsigned hash = 2166136261u;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char*)bytes)[i]) * 16777619u;
    return hash;
}

/// With this set, every result is printed, which shows where two machines part.
static bool verbose;

template <class T>
void show(const char* name, const T* results, int perWarp) {
    cudaDeviceSynchronize();
    for (int warp = 0; warp < WARPS; warp++) printf("%08x ", hashOf(results + warp * perWarp, perWarp * sizeof(T)));
    printf("%s\n", name);
    for (int i = 0; verbose && i < WARPS * perWarp; i++) {
        unsigned long long bits = 0;
        memcpy(&bits, results + i, sizeof(T));
        printf("%llx%c", bits, (i + 1) % perWarp ? ' ' : '\n');
    }
}
