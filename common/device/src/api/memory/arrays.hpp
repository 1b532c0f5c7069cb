// CUDA arrays. One is an allocation with its rows packed, and its handle is that allocation's address.
#pragma once

#include <algorithm>

#include "clinic/device/allocation.hpp"
#include "cuda_runtime_api.h"

namespace clinic::device {

struct Array {
    Address begin = 0;
    cudaChannelFormatDesc format{};
    cudaExtent extent{};  ///< As the program gave it, with 0 for a dimension that the array lacks.
    unsigned flags = 0;

    std::size_t texel_bytes() const;
    std::size_t row_bytes() const { return extent.width * texel_bytes(); }
    std::size_t rows() const { return std::max<std::size_t>(extent.height, 1); }
    std::size_t slices() const { return std::max<std::size_t>(extent.depth, 1); }
};

/// Refuses a format that a texel cannot have. Otherwise it gives the number of channels.
unsigned channels_of(const cudaChannelFormatDesc& format);

/// Refuses a handle that is not a live array.
const Array& array_of(cudaArray_const_t handle);

/// Turns a copy's arrays into pitched pointers, and its counts of elements into bytes.
void resolve_arrays(cudaMemcpy3DParms& copy);

}  // namespace clinic::device
