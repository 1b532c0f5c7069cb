// Complex numbers as pairs of floats or doubles.
#pragma once

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef float2 cuComplex;
typedef double2 cuDoubleComplex;

#define CLINIC_COMPLEX(Z, T, suffix)                                                                                   \
    static CLINIC_INLINE Z make_##Z(T re, T im) { return make_##T##2(re, im); }                                        \
    static CLINIC_INLINE T cuCreal##suffix(Z z) { return z.x; }                                                        \
    static CLINIC_INLINE T cuCimag##suffix(Z z) { return z.y; }                                                        \
    static CLINIC_INLINE T cuCabs##suffix(Z z) { return hypot##suffix(z.x, z.y); }                                     \
    static CLINIC_INLINE Z cuConj##suffix(Z z) { return make_##Z(z.x, -z.y); }                                         \
    static CLINIC_INLINE Z cuCadd##suffix(Z a, Z b) { return make_##Z(a.x + b.x, a.y + b.y); }                         \
    static CLINIC_INLINE Z cuCsub##suffix(Z a, Z b) { return make_##Z(a.x - b.x, a.y - b.y); }                         \
    static CLINIC_INLINE Z cuCmul##suffix(Z a, Z b) { return make_##Z(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    static CLINIC_INLINE Z cuCfma##suffix(Z a, Z b, Z c) { return cuCadd##suffix(cuCmul##suffix(a, b), c); }           \
    static CLINIC_INLINE Z cuCdiv##suffix(Z a, Z b) {                                                                  \
        /* The wider type keeps the squares from overflowing. */                                                       \
        const long double re = b.x, im = b.y, squared = re * re + im * im;                                             \
        return make_##Z((T)((a.x * re + a.y * im) / squared), (T)((a.y * re - a.x * im) / squared));                   \
    }
CLINIC_COMPLEX(cuFloatComplex, float, f)
CLINIC_COMPLEX(cuDoubleComplex, double, )
#undef CLINIC_COMPLEX

static CLINIC_INLINE cuComplex make_cuComplex(float re, float im) { return make_float2(re, im); }
static CLINIC_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return make_double2(z.x, z.y); }
static CLINIC_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}
