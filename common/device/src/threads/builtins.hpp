// The variables that device code reads from the runtime.
#pragma once

#include "clinic/compiler/abi.hpp"
#include "clinic_cuda/base/dimensions.h"

#define CLINIC_BUILTIN(type, name, symbol) \
    extern constinit thread_local type name __asm__(symbol) __attribute__((tls_model("initial-exec")))

namespace clinic::device {

CLINIC_BUILTIN(uint3, thread_index, "threadIdx");
CLINIC_BUILTIN(uint3, block_index, "blockIdx");
CLINIC_BUILTIN(dim3, block_shape, "blockDim");
CLINIC_BUILTIN(dim3, grid_shape, "gridDim");
/// The labels of the arguments or the result of a call.
using LabelSlots = abi::Label[abi::kLabelSlots];
CLINIC_BUILTIN(LabelSlots, label_slots, "__clinic_labels");

}  // namespace clinic::device
