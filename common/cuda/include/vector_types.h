// char1 to double4, with a GPU's alignment, and their make_ functions.
#pragma once

#include "clinic_cuda/base/linkage.h"

#define CLINIC_VECTOR(name, alignment, ...)                   \
    typedef struct __attribute__((aligned(alignment))) name { \
        __VA_ARGS__;                                          \
    } name;

#define CLINIC_MAKE(name, parameters, ...)             \
    static CLINIC_INLINE name make_##name parameters { \
        name made = {__VA_ARGS__};                     \
        return made;                                   \
    }

#define CLINIC_VECTOR_OF_3(name, T) CLINIC_VECTOR(name##3, sizeof(T), T x, y, z)

#define CLINIC_VECTOR_OF_4(name, T, alignment)   \
    CLINIC_VECTOR(name, alignment, T x, y, z, w) \
    CLINIC_MAKE(name, (T x, T y, T z, T w), x, y, z, w)

#define CLINIC_OTHER_VECTORS(name, T)                                  \
    CLINIC_VECTOR(name##1, sizeof(T), T x)                             \
    CLINIC_VECTOR(name##2, 2 * sizeof(T), T x, y)                      \
    CLINIC_VECTOR_OF_4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16) \
    CLINIC_MAKE(name##1, (T x), x)                                     \
    CLINIC_MAKE(name##2, (T x, T y), x, y)                             \
    CLINIC_MAKE(name##3, (T x, T y, T z), x, y, z)

#define CLINIC_VECTORS(name, T) \
    CLINIC_VECTOR_OF_3(name, T) \
    CLINIC_OTHER_VECTORS(name, T)

#define CLINIC_WIDE_VECTORS(name, T)       \
    CLINIC_VECTORS(name, T)                \
    CLINIC_VECTOR_OF_4(name##4_16a, T, 16) \
    CLINIC_VECTOR_OF_4(name##4_32a, T, 32)

CLINIC_VECTORS(char, signed char)
CLINIC_VECTORS(uchar, unsigned char)
CLINIC_VECTORS(short, short)
CLINIC_VECTORS(ushort, unsigned short)
CLINIC_VECTORS(int, int)
CLINIC_OTHER_VECTORS(uint, unsigned)  // uint3 is beside dim3.
CLINIC_VECTORS(float, float)
CLINIC_WIDE_VECTORS(long, long)
CLINIC_WIDE_VECTORS(ulong, unsigned long)
CLINIC_WIDE_VECTORS(longlong, long long)
CLINIC_WIDE_VECTORS(ulonglong, unsigned long long)
CLINIC_WIDE_VECTORS(double, double)

#undef CLINIC_VECTOR
#undef CLINIC_MAKE
#undef CLINIC_VECTOR_OF_3
#undef CLINIC_VECTOR_OF_4
#undef CLINIC_OTHER_VECTORS
#undef CLINIC_VECTORS
#undef CLINIC_WIDE_VECTORS
