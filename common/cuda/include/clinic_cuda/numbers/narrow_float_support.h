// The steps from which the functions on 16-bit numbers are made: widen to double, compute, and round once.
#pragma once

#include <limits>
#include <type_traits>

#include "clinic_cuda/base/bits.h"
#include "clinic_cuda/base/rounding.h"
#include "vector_types.h"

namespace __clinic {

template <class Number>
CLINIC_INLINE unsigned short narrow(Number value, Narrow format, Rounding mode = Rounding::Nearest) {
    // Only a double's NaN keeps its bits; everything else gives 0x7fff.
    if (std::is_same<Number, double>::value && __builtin_isnan(static_cast<double>(value)))
        return format == Narrow::Half ? 0x7e00 : 0x7fc0;
    const bool may_not_fit = std::numeric_limits<Number>::digits > 53;
    return __clinic_math_narrow(may_not_fit
                                    ? __clinic_math_odd_integer(static_cast<Bits>(value), std::is_signed<Number>::value)
                                    : static_cast<double>(value),
                                format, mode);
}

template <class Number>
CLINIC_INLINE Number to_integer(double value, Rounding mode) {
    constexpr Number kHighest = static_cast<Number>(~Bits{0} >> (64 - std::numeric_limits<Number>::digits));
    constexpr Number kLowest = static_cast<Number>(~kHighest);
    return static_cast<Number>(__clinic_math_to_integer(value, mode, kLowest, kHighest));
}

CLINIC_INLINE float to_float(unsigned short bits, Narrow format) {
    if (format == Narrow::Bfloat16) return from_bits<float>(Bits{bits} << 16);
    const double value = __clinic_math_widen(bits, format);
    return value == value ? static_cast<float>(value) : from_bits<float>(0x7fffffff);
}

CLINIC_INLINE double saturated(double value) { return value > 1 ? 1 : value > 0 ? value : 0; }
CLINIC_INLINE double rectified(double value) { return value <= 0 ? 0 : value; }

/// The lesser of two numbers, with -0 below +0. A NaN loses.
CLINIC_INLINE double lesser(double a, double b) { return a < b || b != b || (a == b && __builtin_signbit(a)) ? a : b; }

template <class Number>
CLINIC_INLINE Bits sum_of_bits(Bits old, Bits operand) {
    return to_bits(from_bits<Number>(old) + from_bits<Number>(operand));
}

template <class Number>
CLINIC_DEVICE_INLINE Number add_atomically(Number* address, Number value) {
    return from_bits<Number>(
        __clinic_device_atomic(address, to_bits(value), reinterpret_cast<Bits>(&sum_of_bits<Number>), AtomicOp::Custom,
                               sizeof(Number) == 2 ? AtomicType::U16 : AtomicType::U32, Scope::Device));
}

}  // namespace __clinic
