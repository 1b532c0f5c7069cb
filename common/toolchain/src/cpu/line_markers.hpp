// The file names in a preprocessor's output.
#pragma once

#include <string>
#include <string_view>

namespace clinic::toolchain {

/// Makes the line markers name files as the user does. Findings and the debugger take their names from there.
std::string with_files_named_as_given(std::string_view preprocessed, const std::string& source);

}  // namespace clinic::toolchain
