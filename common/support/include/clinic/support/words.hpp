// Small text helpers. Word lists are plain strings, which cost nothing to compile or to start up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clinic::support {

using Words = std::vector<std::string>;  ///< A list of strings, such as a command's arguments.

/// Whether `word` is one of the space-separated `list`.
bool is_listed(std::string_view word, std::string_view list);
/// Whether the text starts with a word of that list.
bool starts_with_any(std::string_view text, std::string_view prefixes);
/// Whether `part` occurs in the text.
bool contains(std::string_view text, std::string_view part);
/// Whether `text` holds `name` as a whole identifier.
bool mentions(std::string_view text, std::string_view name);
/// Whether it can be part of an identifier.
bool is_name_character(char character);
/// Whether it is an ASCII digit.
inline bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Leaves out empty pieces.
Words split(std::string_view text, char separator);
/// Adds `more` at the end.
void append(Words& words, const Words& more);
/// What stands after the first `open` and before the next `close`. Empty when either is missing.
std::string_view between(std::string_view text, std::string_view open, std::string_view close);
/// As a C string literal.
std::string c_string(std::string_view text);
/// The decimal number that `text` starts with, or 0.
int leading_number(std::string_view text);

}  // namespace clinic::support
