// The functions of clinic_cuda/device/math.h, under the names of their symbols.
#include <bit>
#include <climits>
#include <cmath>
#include <numbers>

namespace {

// Computing with more bits than a double has makes simple formulas accurate enough.
using Extended = long double;
constexpr Extended kPi = std::numbers::pi_v<Extended>;
constexpr Extended kSqrt2 = std::numbers::sqrt2_v<Extended>;

Extended sine_of_half_turns(Extended turns) {
    Extended reduced = std::remainder(turns, 2.0L);
    if (std::abs(reduced) > 0.5L) reduced = std::copysign(1.0L, reduced) - reduced;
    return reduced == 0 ? std::copysign(0.0L, turns) : std::sin(kPi * reduced);
}

Extended cosine_of_half_turns(Extended turns) { return std::sin(kPi * (0.5L - std::abs(std::remainder(turns, 2.0L)))); }

Extended scaled_erfc(Extended x) {
    constexpr Extended kAsymptoticFrom = 100;
    if (x < kAsymptoticFrom) return std::exp(x * x) * std::erfc(x);
    const Extended t = 1 / (2 * x * x);
    return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) / (x * std::sqrt(kPi));
}

/// Newton's method. `step` gives the function's error divided by its slope.
template <class Step>
Extended solve(Extended x, Step step) {
    for (int round = 0; round < 20; ++round) {
        const Extended change = step(x) * std::sqrt(kPi) / 2;
        x -= change;
        if (std::abs(change) <= std::abs(x) * 1e-17L) break;
    }
    return x;
}

Extended inverse_erf_near_zero(Extended y) {
    return solve(y, [&](Extended x) { return (std::erf(x) - y) * std::exp(x * x); });
}

Extended inverse_erfc(Extended y) {
    if (std::isnan(y) || y < 0 || y > 2) return std::nan("");
    if (y >= 0.5L && y <= 1.5L) return inverse_erf_near_zero(1 - y);
    const Extended tail = y < 1 ? y : 2 - y;
    const auto step = [&](Extended x) { return std::log(tail / std::erfc(x)) * scaled_erfc(x); };
    return std::copysign(tail == 0 ? HUGE_VALL : solve(std::sqrt(-std::log(tail)), step), 1 - y);
}

Extended inverse_erf(Extended y) { return std::abs(y) < 0.5L ? inverse_erf_near_zero(y) : inverse_erfc(1 - y); }

Extended modified_bessel(int order, Extended x) {
    constexpr Extended kOverflowsFrom = 720;
    Extended term = order == 0 ? 1 : x / 2;
    if (std::isnan(x) || std::abs(x) > kOverflowsFrom) return std::abs(x) * term * HUGE_VALL;
    Extended sum = 0;
    for (int k = 1; sum + term != sum; ++k) {
        sum += term;
        term *= x * x / (4 * k * (k + order));
    }
    return sum;
}

}  // namespace

#define CLINIC_SPECIAL(name, T, result)            \
    double __clinic_math_##name(double argument) { \
        const T x = argument;                      \
        return static_cast<double>(result);        \
    }                                              \
    float __clinic_math_##name##f(float x) { return static_cast<float>(__clinic_math_##name(x)); }

extern "C" {

CLINIC_SPECIAL(rsqrt, double, 1 / std::sqrt(x))
CLINIC_SPECIAL(rcbrt, Extended, 1 / std::cbrt(x))
CLINIC_SPECIAL(sinpi, Extended, sine_of_half_turns(x))
CLINIC_SPECIAL(cospi, Extended, cosine_of_half_turns(x))
CLINIC_SPECIAL(erfinv, Extended, inverse_erf(x))
CLINIC_SPECIAL(erfcinv, Extended, inverse_erfc(x))
CLINIC_SPECIAL(erfcx, Extended, scaled_erfc(x))
CLINIC_SPECIAL(normcdf, Extended, std::erfc(-x / kSqrt2) / 2)
CLINIC_SPECIAL(normcdfinv, Extended, 0 - kSqrt2 * inverse_erfc(2 * x))
CLINIC_SPECIAL(cyl_bessel_i0, Extended, modified_bessel(0, x))
CLINIC_SPECIAL(cyl_bessel_i1, Extended, modified_bessel(1, x))

// The C library on Arm has other answers for these two arguments.
int __clinic_math_ilogb(double x) { return x == 0 || std::isnan(x) ? INT_MIN : std::ilogb(x); }
int __clinic_math_ilogbf(float x) { return __clinic_math_ilogb(x); }

// A GPU's fast functions are less accurate than these. Their limits on arguments are kept.
float __clinic_math_device_sinf(float x) { return std::sin(x); }
float __clinic_math_device_cosf(float x) { return std::cos(x); }
float __clinic_math_device_tanf(float x) { return std::tan(x); }
float __clinic_math_device_tanhf(float x) { return std::tanh(x); }
float __clinic_math_device_expf(float x) { return std::exp(x); }
float __clinic_math_device_exp10f(float x) { return std::pow(10.0F, x); }
float __clinic_math_device_logf(float x) { return std::log(x); }
float __clinic_math_device_log2f(float x) { return std::log2(x); }
float __clinic_math_device_log10f(float x) { return std::log10(x); }
float __clinic_math_device_powf(float x, float y) { return x < 0 ? std::nanf("") : std::pow(x, y); }
float __clinic_math_device_fdividef(float x, float y) {
    return std::abs(y) > 0x1p126F ? x * std::copysign(0.0F, y) : x / y;
}

}  // extern "C"
