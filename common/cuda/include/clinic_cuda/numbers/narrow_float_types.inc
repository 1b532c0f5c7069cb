// A 16-bit number, a pair of them, and their conversions. See narrow_float.inc.

struct CLINIC_ONE_RAW {
    unsigned short x;
};
struct alignas(4) CLINIC_TWO_RAW {
    unsigned short x, y;
};

#define CLINIC_FROM(Number) \
    CLINIC_INLINE CLINIC_ONE(Number value) : __x(__clinic::narrow(value, CLINIC_FORMAT)) {}
#define CLINIC_TO(Number)                                                                                             \
    CLINIC_INLINE operator Number() const {                                                                           \
        return __clinic::to_integer<Number>(__clinic_math_widen(__x, CLINIC_FORMAT), __clinic::Rounding::TowardZero); \
    }
#define CLINIC_FROM_AND_TO(Number) CLINIC_FROM(Number) CLINIC_TO(Number)

struct CLINIC_ONE {
    unsigned short __x;

    CLINIC_ONE() = default;
    CLINIC_INLINE constexpr CLINIC_ONE(CLINIC_ONE_RAW raw) : __x(raw.x) {}
    CLINIC_INLINE operator CLINIC_ONE_RAW() const { return {__x}; }
    CLINIC_INLINE operator CLINIC_ONE_RAW() const volatile { return {__x}; }
    // NOLINTNEXTLINE(misc-unconventional-assign-operator): a volatile result would draw a warning at each use.
    CLINIC_INLINE void operator=(CLINIC_ONE_RAW raw) volatile { __x = raw.x; }
    CLINIC_INLINE CLINIC_ONE& operator=(CLINIC_ONE_RAW raw) { return *this = CLINIC_ONE(raw); }
    /// From the other 16-bit format.
    template <class Other, class = decltype(Other::__x)>
    CLINIC_INLINE explicit CLINIC_ONE(Other other) : CLINIC_ONE(other.operator float()) {}
    CLINIC_INLINE operator float() const { return __clinic::to_float(__x, CLINIC_FORMAT); }
    CLINIC_INLINE constexpr operator bool() const { return (__x & 0x7fff) != 0; }
    CLINIC_FROM(float)
    CLINIC_FROM(double)
    CLINIC_TO(char)
    CLINIC_TO(signed char)
    CLINIC_TO(unsigned char)
    CLINIC_FROM_AND_TO(short)
    CLINIC_FROM_AND_TO(unsigned short)
    CLINIC_FROM_AND_TO(int)
    CLINIC_FROM_AND_TO(unsigned)
    CLINIC_FROM_AND_TO(long)
    CLINIC_FROM_AND_TO(unsigned long)
    CLINIC_FROM_AND_TO(long long)
    CLINIC_FROM_AND_TO(unsigned long long)
};

#undef CLINIC_FROM
#undef CLINIC_TO
#undef CLINIC_FROM_AND_TO

struct alignas(4) CLINIC_TWO {
    CLINIC_ONE x, y;

    CLINIC_TWO() = default;
    CLINIC_INLINE constexpr CLINIC_TWO(CLINIC_ONE low, CLINIC_ONE high) : x(low), y(high) {}
    CLINIC_INLINE constexpr CLINIC_TWO(CLINIC_TWO_RAW raw) : x(CLINIC_ONE_RAW{raw.x}), y(CLINIC_ONE_RAW{raw.y}) {}
    CLINIC_INLINE operator CLINIC_TWO_RAW() const { return {x.__x, y.__x}; }
};

namespace __clinic {
CLINIC_INLINE double wide(CLINIC_ONE value) { return __clinic_math_widen(value.__x, CLINIC_FORMAT); }
}  // namespace __clinic

#define CLINIC_NARROWED(suffix, mode, name, Number)                            \
    CLINIC_INLINE CLINIC_ONE CLINIC_NAMED(__##name##2, suffix)(Number value) { \
        return CLINIC_ONE_RAW{__clinic::narrow(value, CLINIC_FORMAT, mode)};   \
    }
#define CLINIC_WHOLE(suffix, mode, name, Number)                               \
    CLINIC_INLINE Number CLINIC_NAMED(__, 2##name##suffix)(CLINIC_ONE value) { \
        return __clinic::to_integer<Number>(__clinic::wide(value), mode);      \
    }
#define CLINIC_INTEGER(name, Number)                    \
    CLINIC_EACH_ROUNDING(CLINIC_NARROWED, name, Number) \
    CLINIC_EACH_ROUNDING(CLINIC_WHOLE, name, Number)

CLINIC_EACH_ROUNDING(CLINIC_NARROWED, float, float)
CLINIC_NARROWED(, __clinic::Rounding::Nearest, float, float)
CLINIC_NARROWED(, __clinic::Rounding::Nearest, double, double)
CLINIC_WHOLE(_rz, __clinic::Rounding::TowardZero, char, signed char)
CLINIC_WHOLE(_rz, __clinic::Rounding::TowardZero, uchar, unsigned char)
CLINIC_INTEGER(short, short)
CLINIC_INTEGER(ushort, unsigned short)
CLINIC_INTEGER(int, int)
CLINIC_INTEGER(uint, unsigned)
CLINIC_INTEGER(ll, long long)
CLINIC_INTEGER(ull, unsigned long long)

#undef CLINIC_NARROWED
#undef CLINIC_WHOLE
#undef CLINIC_INTEGER

CLINIC_INLINE float CLINIC_NAMED(__, 2float)(CLINIC_ONE value) { return value; }
CLINIC_INLINE unsigned short CLINIC_NAMED(__, _as_ushort)(CLINIC_ONE value) { return value.__x; }
CLINIC_INLINE short CLINIC_NAMED(__, _as_short)(CLINIC_ONE value) { return static_cast<short>(value.__x); }
CLINIC_INLINE CLINIC_ONE CLINIC_NAMED(__ushort_as_, )(unsigned short bits) { return CLINIC_ONE_RAW{bits}; }
CLINIC_INLINE CLINIC_ONE CLINIC_NAMED(__short_as_, )(short bits) {
    return CLINIC_ONE_RAW{static_cast<unsigned short>(bits)};
}

CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(make_, 2)(CLINIC_ONE low, CLINIC_ONE high) { return {low, high}; }
CLINIC_INLINE CLINIC_TWO CLINIC_PLURAL_TO_TWO(CLINIC_ONE low, CLINIC_ONE high) { return {low, high}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED_TWICE(__, 2, 2)(CLINIC_ONE both) { return {both, both}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__float2, 2_rn)(float both) { return {both, both}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__floats2, 2_rn)(float low, float high) { return {low, high}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__float22, 2_rn)(float2 pair) { return {pair.x, pair.y}; }
CLINIC_INLINE float2 CLINIC_NAMED(__, 22float2)(CLINIC_TWO pair) { return {pair.x, pair.y}; }
CLINIC_INLINE float __low2float(CLINIC_TWO pair) { return pair.x; }
CLINIC_INLINE float __high2float(CLINIC_TWO pair) { return pair.y; }
CLINIC_INLINE CLINIC_ONE CLINIC_NAMED(__low2, )(CLINIC_TWO pair) { return pair.x; }
CLINIC_INLINE CLINIC_ONE CLINIC_NAMED(__high2, )(CLINIC_TWO pair) { return pair.y; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__low2, 2)(CLINIC_TWO pair) { return {pair.x, pair.x}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__high2, 2)(CLINIC_TWO pair) { return {pair.y, pair.y}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__lows2, 2)(CLINIC_TWO a, CLINIC_TWO b) { return {a.x, b.x}; }
CLINIC_INLINE CLINIC_TWO CLINIC_NAMED(__highs2, 2)(CLINIC_TWO a, CLINIC_TWO b) { return {a.y, b.y}; }
CLINIC_INLINE CLINIC_TWO __lowhigh2highlow(CLINIC_TWO pair) { return {pair.y, pair.x}; }
