// Bit counts, wide products, and SIMD on the bytes or halfwords of a word.
#pragma once

#include "vector_types.h"

#define CLINIC_INTRINSIC(Result, name, ...) Result __##name(__VA_ARGS__) noexcept CLINIC_DEVICE_SYMBOL(name);

CLINIC_INTRINSIC(int, popc, unsigned)
CLINIC_INTRINSIC(int, popcll, unsigned long long)
CLINIC_INTRINSIC(int, clz, int)
CLINIC_INTRINSIC(int, clzll, long long)
CLINIC_INTRINSIC(int, ffs, int)
CLINIC_INTRINSIC(int, ffsll, long long)
CLINIC_INTRINSIC(unsigned, brev, unsigned)
CLINIC_INTRINSIC(unsigned long long, brevll, unsigned long long)
CLINIC_INTRINSIC(unsigned, fns, unsigned mask, unsigned base, int offset)
CLINIC_INTRINSIC(unsigned, byte_perm, unsigned low, unsigned high, unsigned selector)
CLINIC_INTRINSIC(unsigned, funnelshift_l, unsigned low, unsigned high, unsigned shift)
CLINIC_INTRINSIC(unsigned, funnelshift_lc, unsigned low, unsigned high, unsigned shift)
CLINIC_INTRINSIC(unsigned, funnelshift_r, unsigned low, unsigned high, unsigned shift)
CLINIC_INTRINSIC(unsigned, funnelshift_rc, unsigned low, unsigned high, unsigned shift)
CLINIC_INTRINSIC(int, mul24, int, int)
CLINIC_INTRINSIC(unsigned, umul24, unsigned, unsigned)
CLINIC_INTRINSIC(int, mulhi, int, int)
CLINIC_INTRINSIC(unsigned, umulhi, unsigned, unsigned)
CLINIC_INTRINSIC(long long, mul64hi, long long, long long)
CLINIC_INTRINSIC(unsigned long long, umul64hi, unsigned long long, unsigned long long)
CLINIC_INTRINSIC(unsigned, sad, int, int, unsigned)
CLINIC_INTRINSIC(unsigned, usad, unsigned, unsigned, unsigned)
CLINIC_INTRINSIC(int, hadd, int, int)
CLINIC_INTRINSIC(int, rhadd, int, int)
CLINIC_INTRINSIC(unsigned, uhadd, unsigned, unsigned)
CLINIC_INTRINSIC(unsigned, urhadd, unsigned, unsigned)
#undef CLINIC_INTRINSIC

CLINIC_INLINE unsigned short __nv_bswap16(unsigned short value) { return __builtin_bswap16(value); }
CLINIC_INLINE unsigned __nv_bswap32(unsigned value) { return __builtin_bswap32(value); }
CLINIC_INLINE unsigned long long __nv_bswap64(unsigned long long value) { return __builtin_bswap64(value); }

#define CLINIC_DOT(name, T, Left, Right, symbol)                                     \
    T name(T, T, T) noexcept CLINIC_DEVICE_SYMBOL(symbol);                           \
    CLINIC_DEVICE_INLINE T name(Left left, Right right, T sum) {                     \
        return name(__builtin_bit_cast(T, left), __builtin_bit_cast(T, right), sum); \
    }
CLINIC_DOT(__dp4a, int, char4, char4, dp4a)
CLINIC_DOT(__dp4a, unsigned, uchar4, uchar4, udp4a)
CLINIC_DOT(__dp2a_lo, int, short2, char4, dp2a_lo)
CLINIC_DOT(__dp2a_lo, unsigned, ushort2, uchar4, udp2a_lo)
CLINIC_DOT(__dp2a_hi, int, short2, char4, dp2a_hi)
CLINIC_DOT(__dp2a_hi, unsigned, ushort2, uchar4, udp2a_hi)
#undef CLINIC_DOT

#define CLINIC_SIMD(name, ...)                                                    \
    unsigned __v##name##2(__VA_ARGS__) noexcept CLINIC_DEVICE_SYMBOL(v##name##2); \
    unsigned __v##name##4(__VA_ARGS__) noexcept CLINIC_DEVICE_SYMBOL(v##name##4);
#define CLINIC_SIMD_UNARY(name, is_signed, lane) CLINIC_SIMD(name, unsigned)
#define CLINIC_SIMD_BINARY(name, is_signed, lane) CLINIC_SIMD(name, unsigned, unsigned)
#define CLINIC_SIMD_EXTREME(name, T, ...) T __vi##name(__VA_ARGS__) noexcept CLINIC_BOTH_SYMBOL(vi##name);
#define CLINIC_SIMD_EXTREME_OF_2(name, T, bits, is_signed, lane) CLINIC_SIMD_EXTREME(name, T, T, T)
#define CLINIC_SIMD_EXTREME_OF_3(name, T, bits, is_signed, lane) CLINIC_SIMD_EXTREME(name, T, T, T, T)
#include "clinic_cuda/device/simd.def"
CLINIC_SIMD(sads, unsigned, unsigned)
CLINIC_SIMD(sadu, unsigned, unsigned)
#undef CLINIC_SIMD
#undef CLINIC_SIMD_EXTREME

// These also say whether the first argument won or tied.
#define CLINIC_WINNER(name, T, op) \
    CLINIC_INLINE T name(T a, T b, bool* first) { return (*first = a op b) ? a : b; }
#define CLINIC_PAIR_WINNER(name, Lane, op)                                       \
    CLINIC_INLINE unsigned name(unsigned a, unsigned b, bool* high, bool* low) { \
        *high = static_cast<Lane>(a >> 16) op static_cast<Lane>(b >> 16);        \
        *low = static_cast<Lane>(a) op static_cast<Lane>(b);                     \
        return ((*high ? a : b) & 0xffff0000U) | ((*low ? a : b) & 0xffffU);     \
    }
#define CLINIC_WINNERS(name, op)                \
    CLINIC_WINNER(name##_s32, int, op)          \
    CLINIC_WINNER(name##_u32, unsigned, op)     \
    CLINIC_PAIR_WINNER(name##_s16x2, short, op) \
    CLINIC_PAIR_WINNER(name##_u16x2, unsigned short, op)
CLINIC_WINNERS(__vibmax, >=)
CLINIC_WINNERS(__vibmin, <=)
#undef CLINIC_WINNER
#undef CLINIC_PAIR_WINNER
#undef CLINIC_WINNERS
