/// @file
/// Where a word or a literal of a source ends, for those who only skim it.
#pragma once

#include <string_view>

namespace clinic::toolchain {

/// Where the string or character literal that opens at `quote` ends. A raw string needs `raw`.
std::size_t end_of_literal(std::string_view text, std::size_t quote, bool raw);
/// Where the name or number that starts at `start` ends.
std::size_t end_of_word(std::string_view text, std::size_t start);
/// Whether a string that follows this word at once is a raw one.
bool is_raw_prefix(std::string_view word);

}  // namespace clinic::toolchain
