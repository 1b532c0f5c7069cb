// Arithmetic and conversions with a chosen rounding, and reinterpretation of bits.
#pragma once

#include "clinic_cuda/base/linkage.h"
#include "clinic_cuda/base/rounding.h"

#define CLINIC_ROUNDED(suffix, mode, Result, name, ...) \
    Result __##name##suffix(__VA_ARGS__) noexcept CLINIC_DEVICE_SYMBOL(name##suffix);
#define CLINIC_ARITHMETIC(T, letter, fused)                    \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, letter##add, T, T) \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, letter##sub, T, T) \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, letter##mul, T, T) \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, letter##div, T, T) \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, letter##rcp, T)    \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, letter##sqrt, T)   \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, fused, T, T, T)
#define CLINIC_CONVERSIONS(T)                                            \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, int, T##2int, T)                \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, unsigned, T##2uint, T)          \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, long long, T##2ll, T)           \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, unsigned long long, T##2ull, T) \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, ll2##T, long long)           \
    CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, T, ull2##T, unsigned long long)

CLINIC_ARITHMETIC(float, f, fmaf)
CLINIC_ARITHMETIC(double, d, fma)
CLINIC_CONVERSIONS(float)
CLINIC_CONVERSIONS(double)
CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, float, fmaf_ieee, float, float, float)
CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, float, int2float, int)
CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, float, uint2float, unsigned)
CLINIC_EACH_ROUNDING(CLINIC_ROUNDED, float, double2float, double)
#undef CLINIC_ROUNDED
#undef CLINIC_ARITHMETIC
#undef CLINIC_CONVERSIONS

float __frsqrt_rn(float) noexcept CLINIC_DEVICE_SYMBOL(frsqrt_rn);
float __saturatef(float) noexcept CLINIC_DEVICE_SYMBOL(saturatef);

#define CLINIC_CAST(To, name, From, result) \
    CLINIC_DEVICE_INLINE To name(From value) { return result; }
#define CLINIC_BIT_CAST(To, name, From) CLINIC_CAST(To, name, From, __builtin_bit_cast(To, value))
CLINIC_BIT_CAST(int, __float_as_int, float)
CLINIC_BIT_CAST(unsigned, __float_as_uint, float)
CLINIC_BIT_CAST(float, __int_as_float, int)
CLINIC_BIT_CAST(float, __uint_as_float, unsigned)
CLINIC_BIT_CAST(long long, __double_as_longlong, double)
CLINIC_BIT_CAST(double, __longlong_as_double, long long)
CLINIC_CAST(int, __double2hiint, double, static_cast<int>(__double_as_longlong(value) >> 32))
CLINIC_CAST(int, __double2loint, double, static_cast<int>(__double_as_longlong(value)))
CLINIC_CAST(double, __int2double_rn, int, value)
CLINIC_CAST(double, __uint2double_rn, unsigned, value)
#undef CLINIC_CAST
#undef CLINIC_BIT_CAST

CLINIC_DEVICE_INLINE double __hiloint2double(int high, int low) {
    return __builtin_bit_cast(double, static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
