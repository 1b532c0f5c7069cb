// Describes a C++ type as the channels of a texel.
#pragma once

#include <type_traits>

#include "clinic_cuda/api/texture_api.h"

namespace __clinic {

template <class T, class = void>
struct ChannelOf {
    using Type = T;
};

template <class T>
struct ChannelOf<T, decltype(void(T::x))> {
    using Type = decltype(T::x);
};

template <class T>
using Channel = typename ChannelOf<T>::Type;

}  // namespace __clinic

template <class T>
CLINIC_INLINE constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
    using Channel = __clinic::Channel<T>;
    constexpr int kBits = 8 * sizeof(Channel);
    constexpr size_t kCount = sizeof(T) / sizeof(Channel);
    if (!std::is_arithmetic<Channel>::value || kBits > 32 || kCount == 3)
        return {0, 0, 0, 0, cudaChannelFormatKindNone};
    return {kBits, kCount > 1 ? kBits : 0, kCount > 2 ? kBits : 0, kCount > 2 ? kBits : 0,
            std::is_floating_point<Channel>::value ? cudaChannelFormatKindFloat
            : std::is_signed<Channel>::value       ? cudaChannelFormatKindSigned
                                                   : cudaChannelFormatKindUnsigned};
}

CLINIC_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf() { return {16, 0, 0, 0, cudaChannelFormatKindFloat}; }
CLINIC_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
CLINIC_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf2() { return {16, 16, 0, 0, cudaChannelFormatKindFloat}; }
CLINIC_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
