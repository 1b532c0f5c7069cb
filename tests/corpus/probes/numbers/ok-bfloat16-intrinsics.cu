// Probes every kind of bfloat16 function bit for bit.
#include <cuda_bf16.h>

#define AT(index) __ushort_as_bfloat16(in.h[index])
#define LOCALS                                           \
    const __nv_bfloat16 r = AT(0), s = AT(1), t = AT(2); \
    const __nv_bfloat162 u(r, AT(3)), v(s, AT(4)), w(t, AT(5));
#define MODES(X, f, ...) X(f##_rn(__VA_ARGS__)) X(f##_rz(__VA_ARGS__)) X(f##_ru(__VA_ARGS__)) X(f##_rd(__VA_ARGS__))
#define COMPARE(X, f) X(__h##f(r, s)) X(__h##f##2(u, v)) X(__hb##f##2(u, v)) X(__h##f##2_mask(u, v))
// clang-format off
#define ROWS(X) \
    MODES(X, __bfloat162int, r) MODES(X, __bfloat162uint, r) MODES(X, __bfloat162short, r) \
    MODES(X, __bfloat162ushort, r) MODES(X, __bfloat162ll, r) MODES(X, __bfloat162ull, r) \
    MODES(X, __float2bfloat16, x) MODES(X, __int2bfloat16, i) MODES(X, __uint2bfloat16, a) \
    MODES(X, __short2bfloat16, i) MODES(X, __ushort2bfloat16, a) MODES(X, __ll2bfloat16, m) \
    MODES(X, __ull2bfloat16, p) X(__bfloat162char_rz(r)) X(__bfloat162uchar_rz(r)) X(__double2bfloat16(d)) \
    X(__bfloat162float(r)) X(__nv_bfloat16(i)) X(__nv_bfloat16(d)) X(__nv_bfloat16(p)) X(int(r)) \
    X((unsigned char)r) X(bool(r)) X(__bfloat16_as_short(r)) X(__hadd(r, s)) X(__hadd_rn(r, s)) X(__hadd_sat(r, s)) \
    X(__hadd2(u, v)) X(__hadd2_sat(u, v)) X(__hsub(r, s)) X(__hsub_rn(r, s)) X(__hsub_sat(r, s)) X(__hsub2(u, v)) \
    X(__hsub2_sat(u, v)) X(__hmul(r, s)) X(__hmul_rn(r, s)) X(__hmul_sat(r, s)) X(__hmul2(u, v)) \
    X(__hmul2_sat(u, v)) X(__hdiv(r, s)) X(__h2div(u, v)) X(__hfma(r, s, t)) X(__hfma_sat(r, s, t)) \
    X(__hfma_relu(r, s, t)) X(__hfma2(u, v, w)) X(__hfma2_relu(u, v, w)) X(__hcmadd(u, v, w)) X(__hneg(r)) \
    X(__habs(r)) X(__hneg2(u)) X(__habs2(u)) X(__hisnan(r)) X(__hisinf(r)) X(__hisnan2(u)) X(__hmin(r, s)) \
    X(__hmin_nan(r, s)) X(__hmin2(u, v)) X(__hmin2_nan(u, v)) X(__hmax(r, s)) X(__hmax_nan(r, s)) X(__hmax2(u, v)) \
    X(__hmax2_nan(u, v)) COMPARE(X, eq) COMPARE(X, equ) COMPARE(X, ne) COMPARE(X, neu) COMPARE(X, lt) \
    COMPARE(X, ltu) COMPARE(X, le) COMPARE(X, leu) COMPARE(X, gt) COMPARE(X, gtu) COMPARE(X, ge) COMPARE(X, geu) \
    X(hfloor(r)) X(hceil(r)) X(htrunc(r)) X(hrint(r)) X(hsqrt(r)) X(hrcp(r)) X(hrsqrt(r)) X(hexp(r)) X(hexp2(r)) \
    X(hexp10(r)) X(hlog(r)) X(hlog2(r)) X(hlog10(r)) X(hsin(r)) X(hcos(r)) X(htanh(r)) X(h2floor(u)) X(h2sqrt(u)) \
    X(r + s) X(r / s) X(-r) X(r != s) X(r <= s) X(u * v) X(u != v) X(u < v) X(__lows2bfloat162(u, v)) \
    X(__highs2bfloat162(u, v)) X(__low2bfloat162(u)) X(__high2bfloat162(u)) X(__bfloat162bfloat162(r)) \
    X(__high2float(u)) X(__bfloat1622float2(u)) X(__float22bfloat162_rn(make_float2(x, y)))
// clang-format on
#include "../survey.h"
