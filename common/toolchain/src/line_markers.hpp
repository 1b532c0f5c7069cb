// The lines in a preprocessor's output that say where its text came from.
#pragma once

#include <string>
#include <string_view>

namespace clinic::toolchain {

/// `# 12 "name" 1 3`
struct LineMarker {
    int line = 0;
    std::string file;
    bool enters = false;
    bool leaves = false;
    bool system = false;
};

bool is_line_marker(std::string_view line);
LineMarker read_line_marker(std::string_view line);

/// Makes the line markers name files as the user does. Findings and the debugger take their names from there.
std::string with_files_named_as_given(std::string_view preprocessed, const std::string& source);

}  // namespace clinic::toolchain
