// CUDA's global min and max, which also take one signed and one unsigned argument.
#pragma once

#include "clinic_cuda/device/math.h"

#define CLINIC_EXTREMES(prefix, Result, Left, Right)                       \
    CLINIC_REPLACEABLE CLINIC_INLINE Result prefix##min(Left a, Right b) { \
        return __builtin_elementwise_min((Result)a, (Result)b);            \
    }                                                                      \
    CLINIC_REPLACEABLE CLINIC_INLINE Result prefix##max(Left a, Right b) { \
        return __builtin_elementwise_max((Result)a, (Result)b);            \
    }
#define CLINIC_INTEGER_EXTREMES(Signed, Unsigned)   \
    CLINIC_EXTREMES(, Signed, Signed, Signed)       \
    CLINIC_EXTREMES(, Unsigned, Unsigned, Unsigned) \
    CLINIC_EXTREMES(, Unsigned, Signed, Unsigned)   \
    CLINIC_EXTREMES(, Unsigned, Unsigned, Signed)
#define CLINIC_REAL_EXTREMES(Result, Left, Right, suffix)                                                         \
    CLINIC_REPLACEABLE CLINIC_INLINE Result min(Left a, Right b) { return ::fmin##suffix(Result(a), Result(b)); } \
    CLINIC_REPLACEABLE CLINIC_INLINE Result max(Left a, Right b) { return ::fmax##suffix(Result(a), Result(b)); }

CLINIC_INTEGER_EXTREMES(int, unsigned)
CLINIC_INTEGER_EXTREMES(long, unsigned long)
CLINIC_INTEGER_EXTREMES(long long, unsigned long long)
CLINIC_EXTREMES(u, unsigned, unsigned, unsigned)
CLINIC_EXTREMES(ll, long long, long long, long long)
CLINIC_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)
CLINIC_REAL_EXTREMES(float, float, float, f)
CLINIC_REAL_EXTREMES(double, double, double, )
CLINIC_REAL_EXTREMES(double, float, double, )
CLINIC_REAL_EXTREMES(double, double, float, )

#undef CLINIC_EXTREMES
#undef CLINIC_INTEGER_EXTREMES
#undef CLINIC_REAL_EXTREMES
