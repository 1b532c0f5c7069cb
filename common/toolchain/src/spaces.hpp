#pragma once

#include <string_view>

namespace clinic::toolchain {

inline constexpr std::string_view kBuiltinVariables = "threadIdx blockIdx blockDim gridDim";

/// Where a function runs or a variable lives. Each value is the alignment that marks it: see clinic_cuda/spaces.h.
enum class Space {
    Host = 0,
    Both = 64,
    Device = 128,
    Kernel = 256,
    DeviceVariable = 512,
    ConstantVariable = 1024,
    ManagedVariable = 2048,
};

}  // namespace clinic::toolchain
