// The 8-bit floating-point formats. E4M3 has no infinity, and uses all but one code of its top exponent for numbers.
#include <algorithm>
#include <cmath>

#include "clinic_cuda/base/rounding.h"

namespace {

struct TinyLayout {
    int fraction_bits;
    int least_exponent;  ///< Of a normal number.
    unsigned largest;    ///< The code of the largest number.
};

constexpr unsigned kTinySign = 0x80;
constexpr unsigned kTinyNan = 0x7f;

TinyLayout tiny_layout(__clinic::Tiny format) {
    return format == __clinic::Tiny::E4m3 ? TinyLayout{3, -6, 0x7e} : TinyLayout{2, -14, 0x7b};
}

}  // namespace

double __clinic_math_widen_tiny(unsigned char bits, __clinic::Tiny format) {
    const TinyLayout layout = tiny_layout(format);
    const unsigned magnitude = bits & ~kTinySign;
    const double sign = bits == magnitude ? 1 : -1;
    if (magnitude == kTinyNan || magnitude > layout.largest + 1) return std::nan("");
    if (magnitude > layout.largest) return sign * HUGE_VAL;
    const int binades = std::max(static_cast<int>(magnitude >> layout.fraction_bits) - 1, 0);
    const unsigned steps = magnitude - (binades << layout.fraction_bits);
    return std::ldexp(sign * steps, layout.least_exponent + binades - layout.fraction_bits);
}

unsigned char __clinic_math_narrow_tiny(double value, __clinic::Tiny format, bool saturates) {
    const TinyLayout layout = tiny_layout(format);
    if (std::isnan(value)) return kTinyNan;
    constexpr double kBeyondBoth = 1 << 20;
    const double size = std::min(std::abs(value), kBeyondBoth);
    const int exponent = size == 0 ? layout.least_exponent : std::max(std::ilogb(size), layout.least_exponent);
    // A fraction that rounds up to 2 carries into the exponent by itself.
    const unsigned magnitude = ((exponent - layout.least_exponent) << layout.fraction_bits) +
                               static_cast<unsigned>(std::rint(std::ldexp(size, layout.fraction_bits - exponent)));
    return (std::signbit(value) ? kTinySign : 0) | std::min(magnitude, layout.largest + (saturates ? 0 : 1));
}
