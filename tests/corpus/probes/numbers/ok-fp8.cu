// Probes the conversions of the 8-bit floats bit for bit.
#include <cuda_fp8.h>

template <class T>
__device__ T stored(unsigned bits) {
    T value;
    value.__x = bits;
    return value;
}

#define LOCALS                                                    \
    const __half r = __ushort_as_half(in.h[0]);                   \
    const __half2 u(r, __ushort_as_half(in.h[1]));                \
    const __nv_bfloat16 s = __ushort_as_bfloat16(in.h[0]);        \
    const __nv_bfloat162 v(s, __ushort_as_bfloat16(in.h[1]));     \
    const unsigned every = blockIdx.x * blockDim.x + threadIdx.x; \
    const float small = z / 512;
// clang-format off
#define FROM(X, f, ...) X(__nv_cvt_##f(__VA_ARGS__, __NV_NOSAT, __NV_E4M3)) \
    X(__nv_cvt_##f(__VA_ARGS__, __NV_SATFINITE, __NV_E4M3)) \
    X(__nv_cvt_##f(__VA_ARGS__, __NV_NOSAT, __NV_E5M2)) X(__nv_cvt_##f(__VA_ARGS__, __NV_SATFINITE, __NV_E5M2))
#define TYPE(X, One, Two, Four) \
    X(One(x)) X(One(small)) X(One(e)) X(One(r)) X(One(s)) X(One(i >> 22)) X(One(a)) X(One(m)) \
    X(float(stored<One>(every))) X(double(stored<One>(every))) X(__half(stored<One>(every))) \
    X(__nv_bfloat16(stored<One>(every))) \
    X(int(stored<One>(every))) X(unsigned(stored<One>(every))) X(short(stored<One>(every))) \
    X((unsigned char)stored<One>(every)) \
    X((signed char)stored<One>(every)) X((long long)stored<One>(every)) X(bool(stored<One>(every))) \
    X(Two(make_float2(y, z))) X(Two(make_double2(e, f))) X(Two(u)) X(Two(v)) X(float2(stored<Two>(a))) \
    X(__half2(stored<Two>(a))) \
    X(Four(make_float4(x, y, z, small))) X(Four(u, u)) X(Four(v, v)) X(float4(stored<Four>(a)).y) \
    X(float4(stored<Four>(a)).z)
#define ROWS(X) \
    FROM(X, float_to_fp8, y) FROM(X, double_to_fp8, e) FROM(X, halfraw_to_fp8, r) FROM(X, bfloat16raw_to_fp8, s) \
    FROM(X, float2_to_fp8x2, make_float2(x, small)) FROM(X, halfraw2_to_fp8x2, u) \
    X(__nv_cvt_fp8_to_halfraw(every, __NV_E4M3)) X(__nv_cvt_fp8_to_halfraw(every, __NV_E5M2)) \
    X(__nv_cvt_fp8x2_to_halfraw2(a, __NV_E4M3)) \
    TYPE(X, __nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3) TYPE(X, __nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2)
// clang-format on
#include "../survey.h"
