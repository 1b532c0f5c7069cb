// What the texture unit does. The fixed-point steps of filtering were fitted to measurements of a Hopper GPU.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "clinic/device/events.hpp"
#include "clinic_cuda/base/rounding.h"
#include "clinic_cuda/device/texture_functions.h"
#include "textures/textures.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

using Texel = std::array<double, 4>;
using TexelIndex = std::array<std::int64_t, 3>;

/// Positions between texels, and the weights of texels, are whole numbers of this many parts.
constexpr int kParts = 256;

bool is_normalised(const Texture& texture) {
    return texture.sampling.readMode == cudaReadModeNormalizedFloat && texture.format.f != cudaChannelFormatKindFloat;
}

bool gives_floats(const Texture& texture) {
    return texture.format.f == cudaChannelFormatKindFloat || is_normalised(texture);
}

double full_scale(const Texture& texture, int bits) {
    return (1 << (texture.format.f == cudaChannelFormatKindSigned ? bits - 1 : bits)) - 1;
}

double channel_at(const Texture& texture, Address address) {
    const int bits = texture.format.x;
    std::uint32_t word = 0;
    std::memcpy(&word, pointer_to(address), bits / 8);
    if (texture.format.f == cudaChannelFormatKindFloat) {
        return bits == 32 ? std::bit_cast<float>(word) : __clinic_math_widen(word, __clinic::Narrow::Half);
    }
    double value = word;
    if (texture.format.f == cudaChannelFormatKindSigned) value = static_cast<int>(word << (32 - bits)) >> (32 - bits);
    return is_normalised(texture) ? value / full_scale(texture, bits) : value;
}

Texel load_texel(const Texture& texture, const TexelIndex& at) {
    const Address address = texture.row(at[1], at[2]) + at[0] * texture.texel_bytes();
    touch(address, texture.texel_bytes(), AccessKind::Read);
    Texel texel{};
    if (!texture.allocation->live || !texture.allocation->contains(address, texture.texel_bytes())) return texel;
    for (unsigned channel = 0; channel < texture.channels; ++channel) {
        texel[channel] = channel_at(texture, address + channel * texture.format.x / 8);
    }
    return texel;
}

std::int64_t modulo(std::int64_t value, std::int64_t size) { return (value % size + size) % size; }

/// Wrapping and mirroring need normalised coordinates.
cudaTextureAddressMode mode_along(const Texture& texture, int axis) {
    const cudaTextureAddressMode mode = texture.sampling.addressMode[axis];
    return mode == cudaAddressModeBorder || texture.sampling.normalizedCoords != 0 ? mode : cudaAddressModeClamp;
}

/// Applies the address modes to the first `dimensions` axes. Any other axis counts layers, which are clamped.
Texel addressed_texel(const Texture& texture, int dimensions, TexelIndex at) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t size = texture.size[axis];
        const cudaTextureAddressMode mode = axis < dimensions ? mode_along(texture, axis) : cudaAddressModeClamp;
        std::int64_t& index = at[axis];
        if (index >= 0 && index < size) continue;
        if (mode == cudaAddressModeBorder || size == 0) {
            Texel border{};
            for (unsigned channel = 0; channel < texture.channels; ++channel) {
                const float colour = texture.sampling.borderColor[channel];
                border[channel] = gives_floats(texture) ? double{colour} : std::bit_cast<int>(colour);
            }
            return border;
        }
        if (mode == cudaAddressModeClamp) {
            index = std::clamp<std::int64_t>(index, 0, size - 1);
        } else if (mode == cudaAddressModeWrap) {
            index = modulo(index, size);
        } else {
            index = std::min(modulo(index, 2 * size), modulo(-1 - index, 2 * size));
        }
    }
    return load_texel(texture, at);
}

/// The texel at or before a position, and how many parts further the position lies.
struct Footprint {
    TexelIndex first{};
    std::array<int, 3> parts{};
};

Footprint footprint_of(const Texture& texture, int dimensions, std::array<float, 3> position, int layer, bool filters) {
    Footprint footprint{{0, 0, layer}};
    for (int axis = 0; axis < dimensions; ++axis) {
        constexpr double kFarAway = 1e12;
        const double scale = texture.sampling.normalizedCoords != 0 ? static_cast<double>(texture.size[axis]) : 1;
        const double at = std::isnan(position[axis]) ? 0 : std::clamp(position[axis] * scale, -kFarAway, kFarAway);
        auto fixed = static_cast<std::int64_t>(std::floor(filters ? (at - 0.5) * kParts + 0.5 : at * kParts));
        if (filters && mode_along(texture, axis) == cudaAddressModeClamp) {
            fixed = std::max<std::int64_t>(std::min(fixed, (texture.size[axis] - 1) * kParts), 0);
        }
        footprint.parts[axis] = static_cast<int>(modulo(fixed, kParts));
        footprint.first[axis] = (fixed - footprint.parts[axis]) / kParts;
    }
    return footprint;
}

/// The unit splits the whole weight along z, then x, then y, rounding each time so that the shares add up.
int weight_of(const std::array<int, 3>& parts, int x, int y, int z) {
    const auto share = [](int weight, int part) { return (weight * part + kParts / 2) / kParts; };
    const int slice = z == 1 ? parts[2] : kParts - parts[2];
    const int column = x == 1 ? share(slice, parts[0]) : slice - share(slice, parts[0]);
    const int on_diagonal = share(column, x == 1 ? parts[1] : kParts - parts[1]);
    return x == y ? on_diagonal : column - on_diagonal;
}

/// Floats round their ties away from zero. Integers are blended to 16 bits, and signed bytes by a few shifts.
double rounded_blend(const Texture& texture, double blend) {
    constexpr double kPastTie = 1 + 0x1p-44;
    if (!is_normalised(texture)) return blend * kPastTie;
    const double scale = full_scale(texture, 16);
    const auto parts = static_cast<int>(std::lround(blend * full_scale(texture, texture.format.x) * kParts));
    const int whole = (parts + kParts / 2) >> 8;
    if (texture.format.x == 16) return whole / scale;
    if (texture.format.f == cudaChannelFormatKindUnsigned) return (parts + whole) / scale;
    return (parts + (((parts >> 4) + (parts >> 12) + 4) >> 3)) / scale;
}

Texel filtered(const Texture& texture, int dimensions, const Footprint& footprint) {
    Texel sum{};
    for (int corner = 0; corner < 1 << dimensions; ++corner) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const int weight = weight_of(footprint.parts, x, y, z);
        if (weight == 0) continue;
        const TexelIndex& first = footprint.first;
        const Texel texel = addressed_texel(texture, dimensions, {first[0] + x, first[1] + y, first[2] + z});
        for (unsigned channel = 0; channel < texture.channels; ++channel)
            sum[channel] += texel[channel] * weight / kParts;
    }
    for (double& value : sum) value = rounded_blend(texture, value);
    return sum;
}

__uint128_t as_words(const Texture& texture, const Texel& texel) {
    events.texture_fetched();
    const auto word = [&](double value) {
        if (is_normalised(texture)) value = std::max(value, -1.0);
        return gives_floats(texture) ? std::bit_cast<unsigned>(static_cast<float>(value))
                                     : static_cast<unsigned>(static_cast<std::int64_t>(value));
    };
    return std::bit_cast<__uint128_t>(std::array{word(texel[0]), word(texel[1]), word(texel[2]), word(texel[3])});
}

[[noreturn]] void fail_on_surface(cudaError_t error, std::string_view reason) {
    events.kernel_failed(error, reason);
    abandon_kernel(error);
}

}  // namespace
}  // namespace clinic::device

using namespace clinic::device;

__uint128_t __clinic_device_fetch(cudaTextureObject_t handle, int index) {
    const Texture& texture = texture_in_use(handle);
    return as_words(texture, index >= 0 && index < texture.size[0] ? load_texel(texture, {index, 0, 0}) : Texel{});
}

__uint128_t __clinic_device_sample(cudaTextureObject_t handle, int dimensions, float x, float y, float z, int layer) {
    const Texture& texture = texture_in_use(handle);
    const bool filters = texture.sampling.filterMode == cudaFilterModeLinear;
    // A line is a plane of one row, sampled at y = 0. So a border along y blends into it.
    dimensions = std::max(dimensions, 2);
    // A negative layer is a large unsigned one.
    const int last_layer = static_cast<int>(texture.size[2] - 1);
    const Footprint footprint = footprint_of(texture, dimensions, {x, y, z}, layer < 0 ? last_layer : layer, filters);
    return as_words(texture, filters ? filtered(texture, dimensions, footprint)
                                     : addressed_texel(texture, dimensions, footprint.first));
}

__uint128_t __clinic_device_gather(cudaTextureObject_t handle, float x, float y, int channel) {
    const Texture& texture = texture_in_use(handle);
    const TexelIndex first = footprint_of(texture, 2, {x, y, 0}, 0, true).first;
    const auto at = [&](int right, int down) {
        return addressed_texel(texture, 2, {first[0] + right, first[1] + down, 0})[channel & 3];
    };
    return as_words(texture, {at(0, 1), at(1, 1), at(1, 0), at(0, 0)});
}

void* __clinic_device_surface(cudaSurfaceObject_t handle, size_t size, int x, int y, int z,
                              cudaSurfaceBoundaryMode mode) {
    const Texture& surface = texture_in_use(handle);
    const auto bytes = static_cast<std::int64_t>(size);
    if (x % bytes != 0) {
        fail_on_surface(cudaErrorMisalignedAddress,
                        "a surface's x counts bytes, and this one is not a multiple of the element's size");
    }
    const auto clamped = [](std::int64_t index, std::int64_t last) {
        return std::max<std::int64_t>(std::min(index, last), 0);
    };
    const TexelIndex inside = {clamped(x, static_cast<std::int64_t>(surface.pitch) - bytes),
                               clamped(y, surface.size[1] - 1), clamped(z, surface.size[2] - 1)};
    if (inside != TexelIndex{x, y, z}) {
        if (mode == cudaBoundaryModeZero) return nullptr;
        if (mode == cudaBoundaryModeTrap)
            fail_on_surface(cudaErrorIllegalAddress, "the kernel reaches outside a surface");
    }
    return pointer_to(surface.row(inside[1], inside[2]) + inside[0]);
}
