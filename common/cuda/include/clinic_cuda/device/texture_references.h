// Texture references, which CUDA 12 removed and older books use. Each is a texture object underneath.
// Other programs use the name `texture` for themselves, so the compiler renames the type where it is meant.
#pragma once

#include "clinic_cuda/api/runtime_overloads.h"
#include "clinic_cuda/device/texture_functions.h"

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureType1DLayered 0xf1
#define cudaTextureType2DLayered 0xf2

struct textureReference {
    int normalized = 0;
    cudaTextureFilterMode filterMode = cudaFilterModePoint;
    cudaTextureAddressMode addressMode[3] = {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp};
    cudaChannelFormatDesc channelDesc = {};
    cudaTextureReadMode __read_mode = cudaReadModeElementType;
    cudaTextureObject_t __object = 0;
};

// The compiler makes each one a managed variable, which the host binds and kernels read.
template <class T, int Type = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __cuda_texture : textureReference {
    CLINIC_BOTH constexpr __cuda_texture() {
        channelDesc = cudaCreateChannelDesc<T>();
        __read_mode = Mode;
    }
};

/// A reference's settings may change after it is bound.
extern "C" CLINIC_DEVICE void __clinic_device_retune(cudaTextureObject_t texture, int normalized,
                                                     cudaTextureFilterMode filter, const cudaTextureAddressMode* modes);

namespace __clinic {

CLINIC_DEVICE_INLINE cudaTextureObject_t object_of(const textureReference& reference) {
    __clinic_device_retune(reference.__object, reference.normalized, reference.filterMode, reference.addressMode);
    return reference.__object;
}

inline cudaError_t bind(const textureReference& reference, const cudaResourceDesc& resource, size_t* offset = nullptr) {
    __clinic_removed("texture references", "cudaCreateTextureObject");
    // Kernels that are still queued must see the binding that they were launched with.
    if (reference.__object != 0) cudaDeviceSynchronize();
    cudaTextureDesc sampling = {};
    sampling.filterMode = reference.filterMode;
    sampling.readMode = reference.__read_mode;
    if (offset != nullptr) *offset = 0;
    return cudaCreateTextureObject(const_cast<cudaTextureObject_t*>(&reference.__object), &resource, &sampling,
                                   nullptr);
}

template <class T, cudaTextureReadMode Mode>
using Fetched =
    std::conditional_t<Mode == cudaReadModeElementType, T,
                       std::conditional_t<sizeof(T) == sizeof(Channel<T>), float,
                                          std::conditional_t<sizeof(T) == 2 * sizeof(Channel<T>), float2, float4>>>;

}  // namespace __clinic

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* memory,
                                   const cudaChannelFormatDesc& format, size_t size = UINT_MAX) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {const_cast<void*>(memory), format, size};
    return __clinic::bind(reference, resource, offset);
}

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* memory,
                                   size_t size = UINT_MAX) {
    return cudaBindTexture(offset, reference, memory, reference.channelDesc, size);
}

inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* memory,
                                     const cudaChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {const_cast<void*>(memory), format, width, height, pitch};
    return __clinic::bind(reference, resource, offset);
}

inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* memory,
                                     size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, reference, memory, reference.channelDesc, width, height, pitch);
}

inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array,
                                          const cudaChannelFormatDesc& /*format*/ = {}) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = const_cast<cudaArray_t>(array);
    return __clinic::bind(reference, resource);
}

inline cudaError_t cudaUnbindTexture(const textureReference& /*reference*/) { return cudaSuccess; }

#define CLINIC_BY_REFERENCE(name)                                                                        \
    template <class T, int Type, cudaTextureReadMode Mode, class... Position>                            \
    CLINIC_DEVICE_INLINE __clinic::Fetched<T, Mode> name(const __cuda_texture<T, Type, Mode>& reference, \
                                                         Position... position) {                         \
        return name<__clinic::Fetched<T, Mode>>(__clinic::object_of(reference), position...);            \
    }
CLINIC_BY_REFERENCE(tex1Dfetch)
CLINIC_BY_REFERENCE(tex1D)
CLINIC_BY_REFERENCE(tex2D)
CLINIC_BY_REFERENCE(tex3D)
CLINIC_BY_REFERENCE(tex1DLayered)
CLINIC_BY_REFERENCE(tex2DLayered)
#undef CLINIC_BY_REFERENCE
