// Text for a terminal or a pipe.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/text.hpp"

namespace clinic::cli {

enum class Role { Good, Bad, Strong, Faint, Code, Selected };

/// Colour only in a terminal, and never with NO_COLOR or TERM=dumb.
report::TextStyle style_for(std::FILE* stream);

std::string paint(std::string_view text, Role role, const report::TextStyle& style);

/// A message of our own, on standard error. A `clinic ...` in it is shown as the user must type it.
void remark(const std::string& message);

std::vector<std::string> lines_of(std::string_view text);
/// Puts the margin before each line, ends each with a newline, and disarms control characters.
std::string indented(std::string_view text, std::string_view margin);

/// In columns. Colour codes take none, and a Chinese character takes two.
std::size_t display_width(std::string_view text);

/// Breaks one line at spaces, or between wide characters, or anywhere when it must. Later lines start with `margin`.
std::vector<std::string> wrapped(std::string_view line, std::size_t width, std::string_view margin = "");

/// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace clinic::cli
