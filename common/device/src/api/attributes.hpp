#pragma once

#include <span>

#include "clinic_cuda/api/launch_attributes.h"

namespace clinic::device {

/// Checks a launch's attributes. All the others that we support change only speed.
bool asks_for_cooperation(std::span<const cudaLaunchAttribute> attributes, bool is_users_kernel);

}  // namespace clinic::device
