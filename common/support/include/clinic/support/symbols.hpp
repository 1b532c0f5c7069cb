/// @file
/// The names in an object file.
#pragma once

#include <string>
#include <string_view>

namespace clinic::support {

/// A symbol's name without its namespaces, template arguments and parameters.
std::string short_name(std::string_view mangled);

}  // namespace clinic::support
