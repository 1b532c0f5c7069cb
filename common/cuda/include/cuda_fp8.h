// The 8-bit floats E4M3 and E5M2. They only store numbers: arithmetic is done in a wider type.
#pragma once

#include "cuda_bf16.h"

#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace __clinic {
CLINIC_INLINE constexpr Tiny tiny(__nv_fp8_interpretation_t format) {
    return format == __NV_E4M3 ? Tiny::E4m3 : Tiny::E5m2;
}

/// Of all the types, only a double has a NaN that becomes 0x7e in E5M2.
template <class Real>
CLINIC_INLINE __nv_fp8_storage_t to_fp8(Real value, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {
    const __nv_fp8_storage_t bits = __clinic_math_narrow_tiny(value, tiny(format), saturation != __NV_NOSAT);
    return std::is_same<Real, double>::value && format == __NV_E5M2 && bits == 0x7f ? 0x7e : bits;
}
}  // namespace __clinic

#define CLINIC_TO_FP8(one, One, two, Two, as_real, AsPair)                                                \
    CLINIC_INLINE __nv_fp8_storage_t __nv_cvt_##one##_to_fp8(One value, __nv_saturation_t saturation,     \
                                                             __nv_fp8_interpretation_t format) {          \
        return __clinic::to_fp8(as_real(value), saturation, format);                                      \
    }                                                                                                     \
    CLINIC_INLINE __nv_fp8x2_storage_t __nv_cvt_##two##_to_fp8x2(Two given, __nv_saturation_t saturation, \
                                                                 __nv_fp8_interpretation_t format) {      \
        const AsPair pair(given);                                                                         \
        return __nv_cvt_##one##_to_fp8(pair.x, saturation, format) |                                      \
               __nv_cvt_##one##_to_fp8(pair.y, saturation, format) << 8;                                  \
    }
CLINIC_TO_FP8(double, double, double2, double2, double, double2)
CLINIC_TO_FP8(float, float, float2, float2, float, float2)
CLINIC_TO_FP8(halfraw, __half_raw, halfraw2, __half2_raw, __half2float, __half2)
CLINIC_TO_FP8(bfloat16raw, __nv_bfloat16_raw, bfloat16raw2, __nv_bfloat162_raw, __bfloat162float, __nv_bfloat162)
#undef CLINIC_TO_FP8

CLINIC_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits, __nv_fp8_interpretation_t format) {
    return __half(static_cast<float>(__clinic_math_widen_tiny(bits, __clinic::tiny(format))));
}

CLINIC_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t bits, __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw(bits & 0xff, format).x, __nv_cvt_fp8_to_halfraw(bits >> 8, format).x};
}

#define CLINIC_FP8_TYPES(name, format)                                                                                 \
    struct __nv_fp8_##name {                                                                                           \
        __nv_fp8_storage_t __x;                                                                                        \
                                                                                                                       \
        __nv_fp8_##name() = default;                                                                                   \
        template <class Number, class = std::enable_if_t<std::is_arithmetic<Number>::value>>                           \
        CLINIC_INLINE explicit __nv_fp8_##name(Number value) : __x(__clinic::to_fp8(value, __NV_SATFINITE, format)) {} \
        CLINIC_INLINE explicit __nv_fp8_##name(__half value) : __nv_fp8_##name(__half2float(value)) {}                 \
        CLINIC_INLINE explicit __nv_fp8_##name(__nv_bfloat16 value) : __nv_fp8_##name(__bfloat162float(value)) {}      \
        CLINIC_INLINE explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); }                \
        CLINIC_INLINE explicit operator __nv_bfloat16() const { return operator float(); }                             \
        CLINIC_INLINE explicit operator float() const { return __half2float(operator __half()); }                      \
        CLINIC_INLINE explicit operator double() const { return operator float(); }                                    \
        template <class Whole, class = std::enable_if_t<std::is_integral<Whole>::value>>                               \
        CLINIC_INLINE explicit operator Whole() const {                                                                \
            return operator __half().operator Whole();                                                                 \
        }                                                                                                              \
    };                                                                                                                 \
                                                                                                                       \
    struct __nv_fp8x2_##name {                                                                                         \
        __nv_fp8x2_storage_t __x;                                                                                      \
                                                                                                                       \
        __nv_fp8x2_##name() = default;                                                                                 \
        CLINIC_INLINE explicit __nv_fp8x2_##name(double2 pair)                                                         \
            : __x(__nv_cvt_double2_to_fp8x2(pair, __NV_SATFINITE, format)) {}                                          \
        CLINIC_INLINE explicit __nv_fp8x2_##name(float2 pair)                                                          \
            : __x(__nv_cvt_float2_to_fp8x2(pair, __NV_SATFINITE, format)) {}                                           \
        CLINIC_INLINE explicit __nv_fp8x2_##name(__half2 pair) : __nv_fp8x2_##name(__half22float2(pair)) {}            \
        CLINIC_INLINE explicit __nv_fp8x2_##name(__nv_bfloat162 pair) : __nv_fp8x2_##name(__bfloat1622float2(pair)) {} \
        CLINIC_INLINE explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, format); }            \
        CLINIC_INLINE explicit operator float2() const { return __half22float2(operator __half2()); }                  \
    };                                                                                                                 \
                                                                                                                       \
    struct __nv_fp8x4_##name {                                                                                         \
        __nv_fp8x4_storage_t __x;                                                                                      \
                                                                                                                       \
        __nv_fp8x4_##name() = default;                                                                                 \
        template <class Pair>                                                                                          \
        CLINIC_INLINE explicit __nv_fp8x4_##name(Pair low, Pair high)                                                  \
            : __x(__nv_fp8x2_##name(low).__x | unsigned{__nv_fp8x2_##name(high).__x} << 16) {}                         \
        template <class Four, class Pair = std::conditional_t<sizeof(Four::w) == 4, float2, double2>>                  \
        CLINIC_INLINE explicit __nv_fp8x4_##name(Four four)                                                            \
            : __nv_fp8x4_##name(Pair{four.x, four.y}, Pair{four.z, four.w}) {}                                         \
        CLINIC_INLINE explicit operator float4() const {                                                               \
            const float2 low = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x & 0xffff, format));                       \
            const float2 high = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x >> 16, format));                         \
            return {low.x, low.y, high.x, high.y};                                                                     \
        }                                                                                                              \
    };
CLINIC_FP8_TYPES(e4m3, __NV_E4M3)
CLINIC_FP8_TYPES(e5m2, __NV_E5M2)
#undef CLINIC_FP8_TYPES
