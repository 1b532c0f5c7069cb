// Small text helpers. Word lists are plain strings, which cost nothing to compile or to start up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clinic::support {

using Words = std::vector<std::string>;

/// Whether `word` is one of the space-separated `list`.
bool is_listed(std::string_view word, std::string_view list);
bool starts_with_any(std::string_view text, std::string_view prefixes);
bool contains(std::string_view text, std::string_view part);
/// Whether `text` holds `name` as a whole identifier.
bool mentions(std::string_view text, std::string_view name);
bool is_name_character(char character);
inline bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Leaves out empty pieces.
Words split(std::string_view text, char separator);
void append(Words& words, const Words& more);
/// What stands after the first `open` and before the next `close`. Empty when either is missing.
std::string_view between(std::string_view text, std::string_view open, std::string_view close);
/// As a C string literal.
std::string c_string(std::string_view text);
/// The decimal number that `text` starts with, or 0.
int leading_number(std::string_view text);

}  // namespace clinic::support
