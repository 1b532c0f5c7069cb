#pragma once

#include <array>
#include <optional>

#include "clinic/device/allocation.hpp"
#include "cuda_runtime_api.h"

namespace clinic::device {

/// A texture object or a surface object.
struct Texture {
    cudaResourceDesc resource{};
    cudaTextureDesc sampling{};
    cudaChannelFormatDesc format{};
    unsigned channels = 0;
    Address begin = 0;
    std::array<std::int64_t, 3> size{};  ///< In texels. Layers lie along the third axis.
    std::size_t pitch = 0;
    const Allocation* allocation = nullptr;
    std::optional<std::uint64_t> destroyed_before;  ///< The serial of the first work that may not use it.

    std::size_t texel_bytes() const { return channels * format.x / 8; }
    Address row(std::int64_t y, std::int64_t z) const { return begin + (z * size[1] + y) * pitch; }
};

/// For the running kernel, which fails if the handle was never created or was destroyed before the launch.
const Texture& texture_in_use(cudaTextureObject_t handle);

}  // namespace clinic::device
