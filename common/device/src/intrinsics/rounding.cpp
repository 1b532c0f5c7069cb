// Arithmetic and conversions with a chosen rounding, and the 16-bit formats.
#include <algorithm>
#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "clinic_cuda/device/float_intrinsics.h"

namespace {

using __clinic::Narrow;
using __clinic::Rounding;

/// A GPU gives one same NaN from every operation on floats.
float canonical(float value) { return std::isnan(value) ? __int_as_float(0x7fff'ffff) : value; }

template <class T>
T canonical(T value) {
    return value;
}

/// Computes under the processor's own rounding mode. Volatile keeps the work between the two switches.
template <class Result, class Compute, class T>
Result rounded(Rounding mode, Compute compute, T a, T b = 0, T c = 0) {
    if (mode == Rounding::Nearest) return static_cast<Result>(canonical(compute(a, b, c)));
    constexpr std::array kModes = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    const volatile T first = a, second = b, third = c;
    const int before = std::fegetround();
    std::fesetround(kModes[static_cast<std::size_t>(mode)]);
    // Merged into one conversion, as clang++ would have it, these two steps round an unsigned 0 down to -0.
    const volatile auto computed = canonical(compute(first, second, third));
    const volatile auto result = static_cast<Result>(computed);
    std::fesetround(before);
    return result;
}

double whole(double value, Rounding mode) {
    switch (mode) {
        case Rounding::TowardZero: return std::trunc(value);
        case Rounding::Up: return std::ceil(value);
        case Rounding::Down: return std::floor(value);
        default: return std::rint(value);
    }
}

template <class Integer, class Real>
Integer saturated_integer(Real value, Rounding mode) {
    using Limits = std::numeric_limits<Integer>;
    if (sizeof(Real) == 8 && std::isnan(value)) return static_cast<Integer>(1ULL << (8 * sizeof(Integer) - 1));
    return static_cast<Integer>(__clinic_math_to_integer(value, mode, Limits::min(), Limits::max()));
}

/// Marks a sum that lost `error` by making its last bit odd.
double odd(double sum, double error) {
    if (error == 0 || !std::isfinite(sum) || std::bit_cast<std::uint64_t>(sum) % 2 == 1) return sum;
    return std::nextafter(sum, std::copysign(HUGE_VAL, error));
}

struct NarrowLayout {
    int fraction_bits;
    int least_exponent;  ///< Of a normal number.
    unsigned infinity;

    explicit NarrowLayout(Narrow format)
        : fraction_bits(static_cast<int>(format)),
          least_exponent(2 - (1 << (14 - fraction_bits))),
          infinity(0x7fffU >> fraction_bits << fraction_bits) {}
};

constexpr unsigned kNarrowSign = 0x8000;
constexpr unsigned kNarrowNan = 0x7fff;

double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52); }

}  // namespace

double __clinic_math_widen(unsigned short bits, Narrow format) {
    const NarrowLayout layout(format);
    const unsigned magnitude = bits & ~kNarrowSign;
    const double sign = bits == magnitude ? 1 : -1;
    if (magnitude >= layout.infinity) return magnitude == layout.infinity ? sign * HUGE_VAL : std::nan("");
    const int binades = std::max(static_cast<int>(magnitude >> layout.fraction_bits) - 1, 0);
    const unsigned steps = magnitude - (binades << layout.fraction_bits);
    return sign * steps * power_of_two(layout.least_exponent + binades - layout.fraction_bits);
}

unsigned short __clinic_math_narrow(double value, Narrow format, Rounding mode) {
    const NarrowLayout layout(format);
    const unsigned sign = std::signbit(value) ? kNarrowSign : 0;
    if (std::isnan(value)) return kNarrowNan;
    if (std::isinf(value)) return sign | layout.infinity;
    const int exponent = value == 0 ? layout.least_exponent : std::max(std::ilogb(value), layout.least_exponent);
    const double steps = std::abs(whole(value * power_of_two(layout.fraction_bits - exponent), mode));
    // A fraction that rounds up to 2 carries into the exponent by itself.
    const unsigned magnitude =
        ((exponent - layout.least_exponent) << layout.fraction_bits) + static_cast<unsigned>(steps);
    const bool may_overflow = mode == Rounding::Nearest || mode == (sign != 0 ? Rounding::Down : Rounding::Up);
    return sign | std::min(magnitude, may_overflow ? layout.infinity : layout.infinity - 1);
}

double __clinic_math_odd_integer(unsigned long long bits, bool is_signed) {
    const long double value = is_signed ? static_cast<long double>(static_cast<long long>(bits)) : bits;
    const auto nearest = static_cast<double>(value);
    return odd(nearest, static_cast<double>(value - nearest));
}

double __clinic_math_odd_fma(double left, double right, double addend) {
    const double product = left * right;  // Exact, since both came from 16 bits.
    const double sum = product + addend;
    const double added = sum - product;
    return odd(sum, (product - (sum - added)) + (addend - added));
}

unsigned long long __clinic_math_to_integer(double value, Rounding mode, long long low, unsigned long long high) {
    if (std::isnan(value)) return high > std::numeric_limits<unsigned>::max() ? 1ULL << 63 : 0;
    value = whole(value, mode);
    if (value <= static_cast<double>(low)) return low;
    if (value >= static_cast<double>(high)) return high;
    return value < 0 ? static_cast<long long>(value) : static_cast<unsigned long long>(value);
}

#define CLINIC_COMPUTED(suffix, mode, Result, name, T, parameters, result, ...)                         \
    Result __##name##suffix parameters noexcept {                                                       \
        return rounded<Result>(                                                                         \
            mode, [](T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { return result; }, __VA_ARGS__); \
    }
#define CLINIC_OF_ONE(Result, name, T, result) CLINIC_EACH_ROUNDING(CLINIC_COMPUTED, Result, name, T, (T x), result, x)
#define CLINIC_OF_TWO(T, name, op) CLINIC_EACH_ROUNDING(CLINIC_COMPUTED, T, name, T, (T x, T y), a op b, x, y)
#define CLINIC_OF_THREE(T, name) \
    CLINIC_EACH_ROUNDING(CLINIC_COMPUTED, T, name, T, (T x, T y, T z), std::fma(a, b, c), x, y, z)
#define CLINIC_TO_INTEGER(suffix, mode, Integer, name, T) \
    Integer __##name##suffix(T value) noexcept { return saturated_integer<Integer>(value, mode); }

#define CLINIC_REAL_TYPE(T, letter, fused)                                     \
    CLINIC_OF_TWO(T, letter##add, +)                                           \
    CLINIC_OF_TWO(T, letter##sub, -)                                           \
    CLINIC_OF_TWO(T, letter##mul, *)                                           \
    CLINIC_OF_TWO(T, letter##div, /)                                           \
    CLINIC_OF_THREE(T, fused)                                                  \
    CLINIC_OF_ONE(T, letter##rcp, T, 1 / a)                                    \
    CLINIC_OF_ONE(T, letter##sqrt, T, std::sqrt(a))                            \
    CLINIC_OF_ONE(T, ll2##T, long long, a)                                     \
    CLINIC_OF_ONE(T, ull2##T, unsigned long long, static_cast<long double>(a)) \
    CLINIC_EACH_ROUNDING(CLINIC_TO_INTEGER, int, T##2int, T)                   \
    CLINIC_EACH_ROUNDING(CLINIC_TO_INTEGER, unsigned, T##2uint, T)             \
    CLINIC_EACH_ROUNDING(CLINIC_TO_INTEGER, long long, T##2ll, T)              \
    CLINIC_EACH_ROUNDING(CLINIC_TO_INTEGER, unsigned long long, T##2ull, T)

CLINIC_REAL_TYPE(float, f, fmaf)
CLINIC_REAL_TYPE(double, d, fma)
CLINIC_OF_THREE(float, fmaf_ieee)
CLINIC_OF_ONE(float, int2float, int, a)
CLINIC_OF_ONE(float, uint2float, unsigned, a)
CLINIC_OF_ONE(float, double2float, double, a)

float __frsqrt_rn(float value) noexcept { return canonical(static_cast<float>(1 / std::sqrt(double{value}))); }

float __saturatef(float value) noexcept { return value > 0 ? std::min(value, 1.0F) : 0; }
