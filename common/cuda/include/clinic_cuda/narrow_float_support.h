// The steps from which the functions on 16-bit numbers are made: widen to double, compute, and round once.
#pragma once

#include <limits>
#include <type_traits>

#include "clinic_cuda/bits.h"
#include "clinic_cuda/rounding.h"
#include "vector_types.h"

// For functions that take and give values, and so touch none of the program's memory.
#define CLINIC_PURE CLINIC_BOTH __attribute__((no_sanitize("thread", "alignment"))) inline

namespace __clinic {

template <class T>
CLINIC_PURE unsigned short narrow(T value, Narrow format, Rounding mode = Rounding::Nearest) {
    // Only a double's NaN keeps its bits; everything else gives 0x7fff.
    if (std::is_same<T, double>::value && value != value) return format == Narrow::Half ? 0x7e00 : 0x7fc0;
    const bool may_not_fit = std::numeric_limits<T>::digits > 53;
    return __clinic_narrow(may_not_fit ? __clinic_odd_integer(value) : static_cast<double>(value), format, mode);
}

template <class T>
CLINIC_PURE T to_integer(double value, Rounding mode) {
    constexpr T kHighest = (std::numeric_limits<T>::max)();
    constexpr T kLowest = std::numeric_limits<T>::lowest();
    return static_cast<T>(__clinic_to_integer(value, mode, kLowest, kHighest));
}

CLINIC_PURE float to_float(unsigned short bits, Narrow format) {
    if (format == Narrow::Bfloat16) return from_bits<float>(Bits{bits} << 16);
    const double value = __clinic_widen(bits, format);
    return value == value ? static_cast<float>(value) : from_bits<float>(0x7fffffff);
}

CLINIC_PURE double saturated(double value) { return value > 1 ? 1 : value > 0 ? value : 0; }
CLINIC_PURE double rectified(double value) { return value <= 0 ? 0 : value; }

/// The lesser of two numbers, with -0 below +0. A NaN loses.
CLINIC_PURE double lesser(double a, double b) { return a < b || b != b || (a == b && __builtin_signbit(a)) ? a : b; }

template <class T>
CLINIC_PURE Bits sum_of_bits(Bits old, Bits operand) {
    return to_bits(from_bits<T>(old) + from_bits<T>(operand));
}

template <class T>
CLINIC_INLINE T add_atomically(T* address, T value) {
    return from_bits<T>(__clinic_device_atomic(address, to_bits(value), reinterpret_cast<Bits>(&sum_of_bits<T>),
                                               AtomicOp::Custom, sizeof(T) == 2 ? AtomicType::U16 : AtomicType::U32,
                                               Scope::Device));
}

}  // namespace __clinic
