// Students' names, files and output are bytes of any kind. These keep them text wherever they are written.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "clinic/support/encoding.hpp"
#include "clinic/support/words.hpp"

namespace clinic::grading {

using support::contains;
using support::converted;
using support::is_listed;
using support::is_utf8;
using support::Words;

/// UTF-8 with no control character but tab and newline. Any other byte becomes %XX, so different names stay different.
std::string valid_text(std::string_view bytes);
/// Valid text in NFC, since macOS stores an accent apart from its letter.
std::string composed(std::string_view bytes);
/// For comparing what people typed: case, width and the form of an accent make no difference.
std::string folded(std::string_view bytes);
/// The same for "Doe, Jane" and "jane_doe", and for a name before and after a platform made a file name of it.
Words name_words(std::string_view name);
/// For HTML and XML, in an element or an attribute.
std::string escaped(std::string_view bytes);
/// Cut at about `most` bytes, with a remark that it was.
std::string shortened(std::string_view text, std::size_t most);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
bool is_digits(std::string_view text);
/// Takes a point or a comma as the decimal mark.
std::optional<double> parse_number(std::string_view text);

/// Thirty-two hexadecimal digits from which the content cannot be worked out.
std::string digest(std::string_view content);

}  // namespace clinic::grading
