/// @file
/// Bytes to text. The C library's iconv does the work, and no encoding is ever guessed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clinic::support {

/// U+FEFF in UTF-8. Windows programs put it at the start of a file.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Converts between two encodings. Gives nothing when iconv does not know one, or the bytes do not fit theirs.
std::optional<std::string> converted(std::string bytes, const std::string& from, const std::string& to);

/// iconv's name for the form of UTF-16 or UTF-32 whose byte-order mark starts the bytes. Empty if there is none.
std::string wide_encoding(std::string_view bytes);

/// A file's text, with no byte-order mark and with a line feed at each line's end. A file that is marked as UTF-16 or
/// UTF-32 becomes UTF-8. Any other keeps its bytes.
std::string decoded_text(std::string_view bytes);

/// The characters of UTF-8 text, with U+FFFD for each byte that is not part of one.
std::u32string code_points(std::string_view text);
/// The characters as UTF-8.
std::string to_utf8(std::u32string_view characters);
/// Whether every byte is part of a UTF-8 character.
bool is_utf8(std::string_view bytes);
/// The text with U+FFFD for each byte that is not part of a UTF-8 character.
std::string valid_utf8(std::string_view bytes);

}  // namespace clinic::support
