// The files of data/: scripts that are copied, and Mustache templates.
#pragma once

#include <string>

#include "json.hpp"

namespace clinic::grading {

std::string data_file(const std::string& name);

/// {{name}} is escaped for HTML, and {{{name}}} is not. Empty text counts as false, and each list `x` comes with a flag
/// `has_x`.
std::string render_template(const std::string& name, const Json& values);

}  // namespace clinic::grading
