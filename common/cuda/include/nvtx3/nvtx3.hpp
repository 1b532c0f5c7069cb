// NVTX's C++ ranges, which do nothing.
#pragma once

#include "nvtx3/nvToolsExt.h"

#define NVTX3_FUNC_RANGE()

namespace nvtx3 {

struct rgb {
    rgb(uint8_t /*red*/, uint8_t /*green*/, uint8_t /*blue*/) {}
};

struct scoped_range {
    template <class... Attributes>
    explicit scoped_range(const Attributes&... /*attributes*/) {}
};

using unique_range = scoped_range;

template <class... Attributes>
void mark(const Attributes&... /*attributes*/) {}

}  // namespace nvtx3
