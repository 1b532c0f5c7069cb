#pragma once

#include "call.hpp"

namespace clinic::device {

/// There is one device.
inline void require_device(int device, cudaError_t error = cudaErrorInvalidDevice) {
    if (device != 0) refuse(error, fmt::format("there is no device {}; the only one is device 0", device));
}

}  // namespace clinic::device
