// The life of texture and surface objects.
#include "textures/textures.hpp"

#include <vector>

#include "api/memory/arrays.hpp"
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "clinic/device/work.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

/// A handle is an index plus one, and is never reused.
std::vector<Texture> textures;

Texture& texture_of(cudaTextureObject_t handle) {
    require(handle - 1 < textures.size() && !textures[handle - 1].destroyed_before,
            "its object was never created, or was destroyed");
    return textures[handle - 1];
}

Texture laid_over(const void* memory, const cudaChannelFormatDesc& format, cudaExtent texels, std::size_t pitch) {
    constexpr Address kAlignment = 512;
    Texture texture{.format = format, .channels = channels_of(format), .begin = address_of(memory), .pitch = pitch};
    texture.size = {static_cast<std::int64_t>(texels.width), static_cast<std::int64_t>(texels.height),
                    static_cast<std::int64_t>(texels.depth)};
    involve(texture.begin);
    texture.allocation = find_allocation(texture.begin);
    require(texture.allocation != nullptr && texture.allocation->live, "its memory is not device memory");
    require((texture.begin - texture.allocation->begin) % kAlignment == 0,
            "its memory must start at a multiple of 512 bytes");
    return texture;
}

Texture laid_over(const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypeArray) {
        const Array& array = array_of(resource.res.array.array);
        return laid_over(pointer_to(array.begin), array.format, {array.extent.width, array.rows(), array.slices()},
                         array.row_bytes());
    }
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& [memory, format, bytes] = resource.res.linear;
        const std::size_t texel_bytes = channels_of(format) * format.x / 8;
        return laid_over(memory, format, {bytes / texel_bytes, 1, 1}, bytes);
    }
    require(resource.resType == cudaResourceTypePitch2D, "it does not know this type of resource");
    const auto& [memory, format, width, height, pitch] = resource.res.pitch2D;
    const Texture texture = laid_over(memory, format, {width, height, 1}, pitch);
    require(width > 0 && height > 0, "its width or its height is 0");
    require(pitch % 32 == 0 && pitch >= width * texture.texel_bytes(),
            "its pitch must be a multiple of 32 bytes that holds a row; cudaMallocPitch gives one");
    return texture;
}

cudaTextureObject_t create_texture(const cudaResourceDesc* resource, const cudaTextureDesc* sampling) {
    require(resource != nullptr, "its resource is a null pointer");
    require(sampling != nullptr, "its cudaTextureDesc is a null pointer", cudaErrorInvalidResourceHandle);
    Texture texture = laid_over(*resource);
    const bool holds_floats = texture.format.f == cudaChannelFormatKindFloat;
    const bool normalizes = sampling->readMode == cudaReadModeNormalizedFloat;
    require(!normalizes || texture.format.x < 32, "only channels of 8 or 16 bits can be normalised",
            cudaErrorInvalidNormSetting);
    require(sampling->filterMode == cudaFilterModePoint || holds_floats || normalizes,
            "linear filtering needs a texture that gives floats", cudaErrorInvalidFilterSetting);
    if (sampling->sRGB != 0) __clinic_unsupported("sRGB textures");
    texture.resource = *resource;
    texture.sampling = *sampling;
    textures.emplace_back(texture);
    return textures.size();
}

void destroy_texture(cudaTextureObject_t handle) {
    if (handle != 0) texture_of(handle).destroyed_before = next_work_serial();
}

}  // namespace

const Texture& texture_in_use(cudaTextureObject_t handle) {
    const bool was_created = handle - 1 < textures.size();
    // A kernel that was queued in time runs here only later, so a destroyed object must still serve it.
    if (was_created && running_work()->serial < textures[handle - 1].destroyed_before.value_or(UINT64_MAX))
        return textures[handle - 1];
    events.kernel_failed(cudaErrorIllegalAddress,
                         was_created ? "it uses a texture or surface that was destroyed before its launch"
                                     : "it uses a texture or surface that was never created");
    abandon_kernel(cudaErrorIllegalAddress);
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
    if (view != nullptr) __clinic_unsupported("cudaResourceViewDesc");
    return api("cudaCreateTextureObject", [&] { output(object) = create_texture(resource, sampling); });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
    return api("cudaCreateSurfaceObject", [&] {
        require(resource != nullptr && resource->resType == cudaResourceTypeArray, "a surface lies over an array");
        const cudaTextureDesc unused = {};
        output(object) = create_texture(resource, &unused);
    });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
    return api("cudaDestroyTextureObject", [&] { destroy_texture(object); });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
    return api("cudaDestroySurfaceObject", [&] { destroy_texture(object); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t object) {
    return api("cudaGetTextureObjectResourceDesc", [&] { output(resource) = texture_of(object).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t object) {
    return api("cudaGetTextureObjectTextureDesc", [&] { output(sampling) = texture_of(object).sampling; });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t object) {
    return api("cudaGetSurfaceObjectResourceDesc", [&] { output(resource) = texture_of(object).resource; });
}

extern "C" void __clinic_device_retune(cudaTextureObject_t texture, int normalized, cudaTextureFilterMode filter,
                                       const cudaTextureAddressMode* modes) {
    texture_in_use(texture);
    cudaTextureDesc& sampling = textures[texture - 1].sampling;
    sampling.normalizedCoords = normalized;
    sampling.filterMode = filter;
    std::copy_n(modes, 3, sampling.addressMode);
}
