#pragma once

#include <string>
#include <utility>

#include "clinic/report/finding.hpp"

namespace clinic::toolchain {

/// A finding for code that nvcc refuses. `advice` says why, and what to write instead.
inline report::Finding invalid_cuda(report::Place place, std::string message, std::string advice) {
    return {.kind = report::Kind::InvalidCuda,
            .place = std::move(place),
            .message = std::move(message),
            .cause = std::move(advice),
            .on_gpu = "nvcc refuses to build this, so it never reaches a GPU."};
}

}  // namespace clinic::toolchain
