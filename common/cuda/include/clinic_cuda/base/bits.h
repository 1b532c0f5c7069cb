// Moves a value of any small type to and from the 64 bits that the runtime's entry points carry.
#pragma once

#include "clinic_cuda/base/entry_points.h"

namespace __clinic {

template <size_t Size>
struct UnsignedOfSize;
template <>
struct UnsignedOfSize<1> {
    using Type = unsigned char;
};
template <>
struct UnsignedOfSize<2> {
    using Type = unsigned short;
};
template <>
struct UnsignedOfSize<4> {
    using Type = unsigned;
};
template <>
struct UnsignedOfSize<8> {
    using Type = Bits;
};

template <class T>
CLINIC_INLINE Bits to_bits(T value) {
    return __builtin_bit_cast(typename UnsignedOfSize<sizeof(T)>::Type, value);
}

template <class T>
CLINIC_INLINE T from_bits(Bits bits) {
    return __builtin_bit_cast(T, static_cast<typename UnsignedOfSize<sizeof(T)>::Type>(bits));
}

}  // namespace __clinic
