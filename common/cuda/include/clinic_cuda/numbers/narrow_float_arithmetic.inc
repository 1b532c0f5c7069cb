// Arithmetic, comparisons and mathematics on 16-bit numbers and on pairs of them. See narrow_float.inc.

#define CLINIC_ROUNDED(value) (CLINIC_ONE_RAW{__clinic_math_narrow(value, CLINIC_FORMAT, __clinic::Rounding::Nearest)})

// Each macro makes a function on one number and its twin on pairs. `result` is in terms of the doubles a, b and c.
#define CLINIC_UNARY(one, two, result)               \
    CLINIC_INLINE CLINIC_ONE one(CLINIC_ONE first) { \
        const double a = __clinic::wide(first);      \
        return CLINIC_ROUNDED(result);               \
    }                                                \
    CLINIC_INLINE CLINIC_TWO two(CLINIC_TWO a) { return {one(a.x), one(a.y)}; }
#define CLINIC_BINARY(one, two, result)                                     \
    CLINIC_INLINE CLINIC_ONE one(CLINIC_ONE first, CLINIC_ONE second) {     \
        const double a = __clinic::wide(first), b = __clinic::wide(second); \
        return CLINIC_ROUNDED(result);                                      \
    }                                                                       \
    CLINIC_INLINE CLINIC_TWO two(CLINIC_TWO a, CLINIC_TWO b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define CLINIC_FUSED(suffix, limit)                                                                                   \
    CLINIC_INLINE CLINIC_ONE __hfma##suffix(CLINIC_ONE a, CLINIC_ONE b, CLINIC_ONE c) {                               \
        return CLINIC_ROUNDED(limit(__clinic_math_odd_fma(__clinic::wide(a), __clinic::wide(b), __clinic::wide(c)))); \
    }                                                                                                                 \
    CLINIC_INLINE CLINIC_TWO __hfma2##suffix(CLINIC_TWO a, CLINIC_TWO b, CLINIC_TWO c) {                              \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                                        \
    }

#define CLINIC_OPERATOR(Number, op, function)                                       \
    CLINIC_INLINE Number operator op(Number a, Number b) { return function(a, b); } \
    CLINIC_INLINE Number& operator op##=(Number& a, Number b) { return a = function(a, b); }
#define CLINIC_ARITHMETIC(name, op)                                               \
    CLINIC_BINARY(__h##name, __h##name##2, a op b)                                \
    CLINIC_BINARY(__h##name##_rn, __h##name##2_rn, a op b)                        \
    CLINIC_BINARY(__h##name##_sat, __h##name##2_sat, __clinic::saturated(a op b)) \
    CLINIC_OPERATOR(CLINIC_ONE, op, __h##name)                                    \
    CLINIC_OPERATOR(CLINIC_TWO, op, __h##name##2)

CLINIC_ARITHMETIC(add, +)
CLINIC_ARITHMETIC(sub, -)
CLINIC_ARITHMETIC(mul, *)
CLINIC_BINARY(__hdiv, __h2div, a / b)
CLINIC_OPERATOR(CLINIC_ONE, /, __hdiv)
CLINIC_OPERATOR(CLINIC_TWO, /, __h2div)
CLINIC_FUSED(, )
CLINIC_FUSED(_sat, __clinic::saturated)
CLINIC_FUSED(_relu, __clinic::rectified)
CLINIC_UNARY(__hneg, __hneg2, -a)
CLINIC_UNARY(__habs, __habs2, std::fabs(a))
CLINIC_BINARY(__hmin, __hmin2, __clinic::lesser(a, b))
CLINIC_BINARY(__hmax, __hmax2, -__clinic::lesser(-a, -b))
CLINIC_BINARY(__hmin_nan, __hmin2_nan, __builtin_isunordered(a, b) ? a + b : __clinic::lesser(a, b))
CLINIC_BINARY(__hmax_nan, __hmax2_nan, __builtin_isunordered(a, b) ? a + b : -__clinic::lesser(-a, -b))

/// a * b + c, with each pair as a complex number.
CLINIC_INLINE CLINIC_TWO __hcmadd(CLINIC_TWO a, CLINIC_TWO b, CLINIC_TWO c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define CLINIC_STEPS(Number, negate, unit)                            \
    CLINIC_INLINE Number operator+(Number a) { return a; }            \
    CLINIC_INLINE Number operator-(Number a) { return negate(a); }    \
    CLINIC_INLINE Number& operator++(Number& a) { return a += unit; } \
    CLINIC_INLINE Number& operator--(Number& a) { return a -= unit; } \
    CLINIC_INLINE Number operator++(Number& a, int) {                 \
        const Number before = a;                                      \
        return ++a, before;                                           \
    }                                                                 \
    CLINIC_INLINE Number operator--(Number& a, int) {                 \
        const Number before = a;                                      \
        return --a, before;                                           \
    }
CLINIC_STEPS(CLINIC_ONE, __hneg, CLINIC_ONE(1))
CLINIC_STEPS(CLINIC_TWO, __hneg2, CLINIC_TWO(1, 1))

#define CLINIC_COMPARISON(name, result)                                                       \
    CLINIC_INLINE bool __h##name(CLINIC_ONE first, CLINIC_ONE second) {                       \
        const double a = __clinic::wide(first), b = __clinic::wide(second);                   \
        return result;                                                                        \
    }                                                                                         \
    CLINIC_INLINE CLINIC_TWO __h##name##2(CLINIC_TWO a, CLINIC_TWO b) {                       \
        return {int{__h##name(a.x, b.x)}, int{__h##name(a.y, b.y)}};                          \
    }                                                                                         \
    CLINIC_INLINE bool __hb##name##2(CLINIC_TWO a, CLINIC_TWO b) {                            \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
    }                                                                                         \
    CLINIC_INLINE unsigned __h##name##2_mask(CLINIC_TWO a, CLINIC_TWO b) {                    \
        return (__h##name(a.x, b.x) ? 0xffffU : 0) | (__h##name(a.y, b.y) ? 0xffff0000U : 0); \
    }
// The forms that end in u are also true when either side is a NaN.
#define CLINIC_COMPARISONS(name, op, operator_uses)                                                 \
    CLINIC_COMPARISON(name, !__builtin_isunordered(a, b) && a op b)                                 \
    CLINIC_COMPARISON(name##u, __builtin_isunordered(a, b) || a op b)                               \
    CLINIC_INLINE bool operator op(CLINIC_ONE a, CLINIC_ONE b) { return __h##operator_uses(a, b); } \
    CLINIC_INLINE bool operator op(CLINIC_TWO a, CLINIC_TWO b) { return __hb##operator_uses##2(a, b); }
CLINIC_COMPARISONS(eq, ==, eq)
CLINIC_COMPARISONS(ne, !=, neu)
CLINIC_COMPARISONS(lt, <, lt)
CLINIC_COMPARISONS(le, <=, le)
CLINIC_COMPARISONS(gt, >, gt)
CLINIC_COMPARISONS(ge, >=, ge)

CLINIC_INLINE bool __hisnan(CLINIC_ONE a) { return a != a; }
CLINIC_INLINE CLINIC_TWO __hisnan2(CLINIC_TWO a) { return __hneu2(a, a); }
CLINIC_INLINE int __hisinf(CLINIC_ONE a) { return __builtin_isinf_sign(__clinic::wide(a)); }

#define CLINIC_MATH(name, result) CLINIC_UNARY(h##name, h2##name, result)
CLINIC_MATH(floor, std::floor(a))
CLINIC_MATH(ceil, std::ceil(a))
CLINIC_MATH(trunc, std::trunc(a))
CLINIC_MATH(rint, std::rint(a))
CLINIC_MATH(sqrt, std::sqrt(a))
CLINIC_MATH(rsqrt, 1 / std::sqrt(a))
CLINIC_MATH(rcp, 1 / a)
CLINIC_MATH(exp, std::exp(a))
CLINIC_MATH(exp2, std::exp2(a))
CLINIC_MATH(exp10, std::pow(10.0, a))
CLINIC_MATH(log, std::log(a))
CLINIC_MATH(log2, std::log2(a))
CLINIC_MATH(log10, std::log10(a))
CLINIC_MATH(sin, std::sin(a))
CLINIC_MATH(cos, std::cos(a))
CLINIC_MATH(tanh, std::tanh(a))
CLINIC_MATH(tanh_approx, std::tanh(a))

#undef CLINIC_ROUNDED
#undef CLINIC_UNARY
#undef CLINIC_BINARY
#undef CLINIC_FUSED
#undef CLINIC_OPERATOR
#undef CLINIC_ARITHMETIC
#undef CLINIC_STEPS
#undef CLINIC_COMPARISON
#undef CLINIC_COMPARISONS
#undef CLINIC_MATH
