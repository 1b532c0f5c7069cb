// The parts of the standard libraries that nvcc also offers to device code.
#pragma once

#include <string>
#include <string_view>

namespace clinic::compiler {

/// For `sqrt` and `sqrtf`.
bool is_math_function(std::string_view name);

/// What device code can do in place of calling this host function. `name` may have a namespace or a class.
std::string device_alternative(std::string_view name, bool is_users);

}  // namespace clinic::compiler
