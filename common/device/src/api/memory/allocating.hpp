#pragma once

#include <initializer_list>

#include "clinic/device/allocation.hpp"
#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

/// Allocates for the runtime call `call`, or refuses it. Gives null for a size of 0.
Allocation* allocate_into(void** result, const char* call, Space space, std::size_t size, std::size_t pitch = 0,
                          std::size_t row_bytes = 0);
/// Refuses a pointer that is not the start of a live allocation in one of these spaces.
Allocation& allocation_to_free(void* pointer, std::initializer_list<Space> spaces,
                               cudaError_t error = cudaErrorInvalidValue);

}  // namespace clinic::device
