// What CUDA adds to the C library's mathematics. The functions that both have are the C library's.
#pragma once

#include <math.h>

#include "clinic_cuda/base/linkage.h"

// These have C linkage because the C library declares some of the same names, without defining all of them.
#define CLINIC_UNARY(name)                                                \
    extern "C" double name(double) noexcept CLINIC_BOTH_SYMBOL(name);     \
    extern "C" float name##f(float) noexcept CLINIC_BOTH_SYMBOL(name##f); \
    CLINIC_FLOAT_OVERLOAD(name)
#define CLINIC_FLOAT_OVERLOAD(name) \
    CLINIC_REPLACEABLE CLINIC_INLINE float name(float value) { return name##f(value); }
CLINIC_UNARY(rsqrt)
CLINIC_UNARY(rcbrt)
CLINIC_UNARY(sinpi)
CLINIC_UNARY(cospi)
CLINIC_UNARY(erfinv)
CLINIC_UNARY(erfcinv)
CLINIC_UNARY(erfcx)
CLINIC_UNARY(normcdf)
CLINIC_UNARY(normcdfinv)
CLINIC_UNARY(cyl_bessel_i0)
CLINIC_UNARY(cyl_bessel_i1)
CLINIC_FLOAT_OVERLOAD(exp10)
CLINIC_FLOAT_OVERLOAD(j0)
CLINIC_FLOAT_OVERLOAD(j1)
CLINIC_FLOAT_OVERLOAD(y0)
CLINIC_FLOAT_OVERLOAD(y1)
#undef CLINIC_UNARY
#undef CLINIC_FLOAT_OVERLOAD

extern "C" {

float __sinf(float) noexcept CLINIC_DEVICE_SYMBOL(sinf);
float __cosf(float) noexcept CLINIC_DEVICE_SYMBOL(cosf);
float __tanf(float) noexcept CLINIC_DEVICE_SYMBOL(tanf);
float __tanhf(float) noexcept CLINIC_DEVICE_SYMBOL(tanhf);
float __expf(float) noexcept CLINIC_DEVICE_SYMBOL(expf);
float __exp10f(float) noexcept CLINIC_DEVICE_SYMBOL(exp10f);
float __logf(float) noexcept CLINIC_DEVICE_SYMBOL(logf);
float __log2f(float) noexcept CLINIC_DEVICE_SYMBOL(log2f);
float __log10f(float) noexcept CLINIC_DEVICE_SYMBOL(log10f);
float __powf(float, float) noexcept CLINIC_DEVICE_SYMBOL(powf);
float __fdividef(float, float) noexcept CLINIC_DEVICE_SYMBOL(fdividef);

// Functions that take pointers stay in this header, where their loads and stores are checked.
CLINIC_DEVICE_INLINE void __sincosf(float angle, float* sine, float* cosine) noexcept {
    *sine = __sinf(angle);
    *cosine = __cosf(angle);
}
}

CLINIC_REPLACEABLE CLINIC_INLINE float fdividef(float dividend, float divisor) { return dividend / divisor; }

#define CLINIC_SINE_AND_COSINE(name, T, sine_of, cosine_of)                   \
    CLINIC_REPLACEABLE CLINIC_INLINE void name(T angle, T* sine, T* cosine) { \
        *sine = sine_of(angle);                                               \
        *cosine = cosine_of(angle);                                           \
    }
CLINIC_SINE_AND_COSINE(sincos, float, sinf, cosf)
CLINIC_SINE_AND_COSINE(sincospi, float, sinpif, cospif)
CLINIC_SINE_AND_COSINE(sincospif, float, sinpif, cospif)
CLINIC_SINE_AND_COSINE(sincospi, double, sinpi, cospi)
#undef CLINIC_SINE_AND_COSINE

#define CLINIC_LENGTH(name, T, parameters, length)                                        \
    CLINIC_REPLACEABLE CLINIC_DEVICE T name parameters { return static_cast<T>(length); } \
    CLINIC_REPLACEABLE CLINIC_DEVICE T r##name parameters { return static_cast<T>(1 / (length)); }
#define CLINIC_LENGTHS(T, suffix)                                                                           \
    CLINIC_REPLACEABLE CLINIC_DEVICE T rhypot##suffix(T a, T b) { return static_cast<T>(1 / hypot(a, b)); } \
    CLINIC_LENGTH(norm3d##suffix, T, (T a, T b, T c), hypot(hypot(a, b), c))                                \
    CLINIC_LENGTH(norm4d##suffix, T, (T a, T b, T c, T d), hypot(hypot(a, b), hypot(c, d)))                 \
    CLINIC_LENGTH(norm##suffix, T, (int count, const T* values), __clinic::length_of(count, values))

namespace __clinic {
template <class T>
CLINIC_DEVICE double length_of(int count, const T* values) {
    double length = 0;
    for (int i = 0; i < count; ++i) length = hypot(length, values[i]);
    return length;
}
}  // namespace __clinic
CLINIC_LENGTHS(float, f)
CLINIC_LENGTHS(double, )
#undef CLINIC_LENGTH
#undef CLINIC_LENGTHS
