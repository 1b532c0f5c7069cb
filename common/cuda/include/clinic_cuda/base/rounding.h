// The rounding modes that CUDA's functions name by their suffix.
#pragma once

#include "clinic_cuda/base/spaces.h"

namespace __clinic {

enum class Rounding : unsigned char { Nearest, TowardZero, Up, Down };

/// The 16-bit floating-point formats, by the number of bits in their fraction.
enum class Narrow : unsigned char { Half = 10, Bfloat16 = 7 };

/// The 8-bit ones, likewise.
enum class Tiny : unsigned char { E4m3 = 3, E5m2 = 2 };

}  // namespace __clinic

/// Expands `apply(suffix, mode, ...)` for each mode.
#define CLINIC_EACH_ROUNDING(apply, ...)                                                                         \
    apply(_rn, __clinic::Rounding::Nearest, __VA_ARGS__) apply(_rz, __clinic::Rounding::TowardZero, __VA_ARGS__) \
        apply(_ru, __clinic::Rounding::Up, __VA_ARGS__) apply(_rd, __clinic::Rounding::Down, __VA_ARGS__)

extern "C" {
CLINIC_BOTH double __clinic_math_widen(unsigned short bits, __clinic::Narrow format);
CLINIC_BOTH unsigned short __clinic_math_narrow(double value, __clinic::Narrow format, __clinic::Rounding mode);
CLINIC_BOTH double __clinic_math_widen_tiny(unsigned char bits, __clinic::Tiny format);
/// To the nearest. What is too large becomes the largest number if it `saturates`, and otherwise infinity or NaN.
CLINIC_BOTH unsigned char __clinic_math_narrow_tiny(double value, __clinic::Tiny format, bool saturates);
/// These two round to odd, so that a second rounding to 16 bits gives what a single one would.
CLINIC_BOTH double __clinic_math_odd_integer(unsigned long long bits, bool is_signed);
CLINIC_BOTH double __clinic_math_odd_fma(double left, double right, double addend);
/// Rounds to a whole number within the bounds. A NaN gives what a GPU gives for a result of that range.
CLINIC_BOTH unsigned long long __clinic_math_to_integer(double value, __clinic::Rounding mode, long long low,
                                                        unsigned long long high);
}
