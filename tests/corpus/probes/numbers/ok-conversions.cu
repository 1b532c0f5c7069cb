// Probes the conversion and directed-rounding intrinsics, and the math functions that have one right answer.
// Where the bits of a NaN are not promised, any NaN counts as the same.
template <class T>
__device__ T plain(T value) {
    return value != value ? T(-7) : value;
}
#define LOCALS
#define MODES(X, f, ...) X(f##_rn(__VA_ARGS__)) X(f##_rz(__VA_ARGS__)) X(f##_ru(__VA_ARGS__)) X(f##_rd(__VA_ARGS__))
// clang-format off
#define DOUBLE_MODES(X, f, ...)   \
    X(plain(f##_rn(__VA_ARGS__))) \
    X(plain(f##_rz(__VA_ARGS__))) X(plain(f##_ru(__VA_ARGS__))) X(plain(f##_rd(__VA_ARGS__)))
#define ROWS(X)                                                                                                        \
    MODES(X, __float2int, x)                                                                                           \
    MODES(X, __float2uint, x) MODES(X, __float2ll, x) MODES(X, __float2ull, x) MODES(X, __double2int, d)               \
        MODES(X, __double2uint, d) MODES(X, __double2ll, d) MODES(X, __double2ull, d) MODES(X, __double2float, d)      \
            MODES(X, __int2float, i) MODES(X, __uint2float, a) MODES(X, __ll2float, m) MODES(X, __ull2float, p) MODES( \
                X, __ll2double, m) MODES(X, __ull2double, p) MODES(X, __fadd, x, y) MODES(X, __fsub, x, y)             \
                MODES(X, __fmul, x, y) MODES(X, __fdiv, x, y) MODES(X, __frcp, x) MODES(X, __fsqrt, x) MODES(          \
                    X, __fmaf, x, y, z) MODES(X, __fmaf_ieee, x, y, z) DOUBLE_MODES(X, __dadd, d, e)                   \
                    DOUBLE_MODES(X, __dsub, d, e) DOUBLE_MODES(X, __dmul, d, e) DOUBLE_MODES(X, __ddiv, d, e)          \
                        DOUBLE_MODES(X, __drcp, d) DOUBLE_MODES(X, __dsqrt, d) DOUBLE_MODES(X, __fma, d, e, f)         \
                            X(__int2double_rn(i)) X(__uint2double_rn(a)) X(__float_as_int(x)) X(__uint_as_float(a))    \
                                X(__double_as_longlong(d)) X(__longlong_as_double(m)) X(__double2hiint(d))             \
                                    X(__double2loint(d)) X(__hiloint2double(i, j)) X(__saturatef(x)) X(__frsqrt_rn(x)) \
                                        X(min(x, y)) X(max(x, y)) X(plain(min(d, e))) X(plain(max(x, e)))              \
                                            X(plain(fminf(x, y))) X(plain(fmaxf(x, y))) X(plain(fmin(d, e)))           \
                                                X(plain(fmax(d, e))) X(plain(rintf(x))) X(plain(roundf(x)))            \
                                                    X(plain(truncf(x))) X(plain(floor(d))) X(plain(ceil(d)))           \
                                                        X(plain(nearbyint(d))) X(plain(fdimf(x, y)))                   \
                                                            X(plain(fmodf(x, y))) X(plain(remainder(d, e)))            \
                                                                X(plain(logbf(x))) X(ilogbf(x))                        \
                                                                    X(plain(fdividef(x, y))) X(__isnanf(x) != 0)       \
                                                                        X(__isinff(x) != 0) X(__finitef(x) != 0)       \
                                                                            X(__signbitf(x) != 0)
// clang-format on
#include "../survey.h"
