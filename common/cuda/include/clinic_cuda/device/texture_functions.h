// Reading textures, and reading and writing surfaces, in device code.
#pragma once

#include "clinic_cuda/api/channel_formats.h"
#include "vector_types.h"

// Each gives four channels of 32 bits: floats, or integers when the texture's elements are read as they are.
extern "C" {
CLINIC_DEVICE __uint128_t __clinic_device_fetch(cudaTextureObject_t texture, int index);
CLINIC_DEVICE __uint128_t __clinic_device_sample(cudaTextureObject_t texture, int dimensions, float x, float y, float z,
                                                 int layer);
CLINIC_DEVICE __uint128_t __clinic_device_gather(cudaTextureObject_t texture, float x, float y, int channel);
/// The address of `size` bytes of a surface, or null when the mode says to skip the access.
CLINIC_DEVICE void* __clinic_device_surface(cudaSurfaceObject_t surface, size_t size, int x, int y, int z,
                                            cudaSurfaceBoundaryMode mode);
}

namespace __clinic {

template <class Channel>
CLINIC_DEVICE Channel channel_as(unsigned word) {
    return std::is_floating_point<Channel>::value ? static_cast<Channel>(__builtin_bit_cast(float, word))
                                                  : static_cast<Channel>(word);
}

template <class T>
CLINIC_DEVICE T texel_as(__uint128_t channels) {
    using Channel = __clinic::Channel<T>;
    struct {
        Channel at[sizeof(T) / sizeof(Channel)];
    } texel;
    // Not a loop, so that the texel can stay in registers.
    constexpr size_t kCount = sizeof(T) / sizeof(Channel);
    texel.at[0] = channel_as<Channel>(channels);
    if constexpr (kCount > 1) texel.at[1] = channel_as<Channel>(channels >> 32);
    if constexpr (kCount > 2) texel.at[2] = channel_as<Channel>(channels >> 64);
    if constexpr (kCount > 3) texel.at[3] = channel_as<Channel>(channels >> 96);
    return __builtin_bit_cast(T, texel);
}

}  // namespace __clinic

#define CLINIC_LIST(...) __VA_ARGS__
#define CLINIC_TEXTURE(name, parameters, channels)                                                  \
    template <class T>                                                                              \
    CLINIC_DEVICE_INLINE T name(cudaTextureObject_t texture, CLINIC_LIST parameters) {              \
        return __clinic::texel_as<T>(channels);                                                     \
    }                                                                                               \
    template <class T>                                                                              \
    CLINIC_DEVICE_INLINE void name(T* texel, cudaTextureObject_t texture, CLINIC_LIST parameters) { \
        *texel = __clinic::texel_as<T>(channels);                                                   \
    }
CLINIC_TEXTURE(tex1Dfetch, (int index), __clinic_device_fetch(texture, index))
CLINIC_TEXTURE(tex1D, (float x), __clinic_device_sample(texture, 1, x, 0, 0, 0))
CLINIC_TEXTURE(tex2D, (float x, float y), __clinic_device_sample(texture, 2, x, y, 0, 0))
CLINIC_TEXTURE(tex3D, (float x, float y, float z), __clinic_device_sample(texture, 3, x, y, z, 0))
CLINIC_TEXTURE(tex1DLayered, (float x, int layer), __clinic_device_sample(texture, 1, x, 0, 0, layer))
CLINIC_TEXTURE(tex2DLayered, (float x, float y, int layer), __clinic_device_sample(texture, 2, x, y, 0, layer))
CLINIC_TEXTURE(tex2Dgather, (float x, float y, int channel = 0), __clinic_device_gather(texture, x, y, channel))
#undef CLINIC_TEXTURE

#define CLINIC_SURFACE_PARAMETERS(parameters) \
    cudaSurfaceObject_t surface, CLINIC_LIST parameters, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define CLINIC_SURFACE(name, parameters, ...)                                                 \
    template <class T>                                                                        \
    CLINIC_DEVICE_INLINE T name##read(CLINIC_SURFACE_PARAMETERS(parameters)) {                \
        const void* address = __clinic_device_surface(surface, sizeof(T), __VA_ARGS__, mode); \
        return address != nullptr ? *static_cast<const T*>(address) : T{};                    \
    }                                                                                         \
    template <class T>                                                                        \
    CLINIC_DEVICE_INLINE void name##read(T* value, CLINIC_SURFACE_PARAMETERS(parameters)) {   \
        const void* address = __clinic_device_surface(surface, sizeof(T), __VA_ARGS__, mode); \
        *value = address != nullptr ? *static_cast<const T*>(address) : T{};                  \
    }                                                                                         \
    template <class T>                                                                        \
    CLINIC_DEVICE_INLINE void name##write(T value, CLINIC_SURFACE_PARAMETERS(parameters)) {   \
        void* address = __clinic_device_surface(surface, sizeof(T), __VA_ARGS__, mode);       \
        if (address != nullptr) *static_cast<T*>(address) = value;                            \
    }
CLINIC_SURFACE(surf1D, (int x), x, 0, 0)
CLINIC_SURFACE(surf2D, (int x, int y), x, y, 0)
CLINIC_SURFACE(surf3D, (int x, int y, int z), x, y, z)
CLINIC_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
CLINIC_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
#undef CLINIC_SURFACE
#undef CLINIC_SURFACE_PARAMETERS
#undef CLINIC_LIST
