#include "line_markers.hpp"

#include <algorithm>

#include "clinic/support/words.hpp"

namespace clinic::toolchain {
namespace {

/// Writing the name afresh also undoes clang++'s octal escapes, which its newer versions refuse to read back.
std::string with_file_named_as_given(std::string_view marker) {
    const std::string file = read_line_marker(marker).file;
    return std::string(marker.substr(0, marker.find('"'))) +
           support::c_string(file.starts_with("./") ? file.substr(2) : file) +
           std::string(marker.substr(marker.rfind('"') + 1));
}

/// A raw string may hold a line that merely starts like a marker.
bool has_name_to_mend(std::string_view line) {
    if (!is_line_marker(line)) return false;
    const std::string_view name = line.substr(std::min(line.find_first_not_of("0123456789", 2), line.size()));
    return name.starts_with(" \"./") || (name.starts_with(" \"") && support::contains(name, "\\"));
}

}  // namespace

bool is_line_marker(std::string_view line) {
    return line.size() > 2 && line.starts_with("# ") && support::is_digit(line[2]);
}

LineMarker read_line_marker(std::string_view line) {
    LineMarker marker{.line = support::leading_number(line.substr(2))};
    std::size_t at = std::min(line.find('"'), line.size()) + 1;
    for (; at < line.size() && line[at] != '"'; ++at) {
        if (line[at] != '\\' || at + 1 == line.size()) {
            marker.file += line[at];
        } else if (at + 3 < line.size() && support::is_digit(line[at + 1])) {
            marker.file += static_cast<char>((line[at + 1] - '0') * 64 + (line[at + 2] - '0') * 8 + line[at + 3] - '0');
            at += 3;
        } else {
            ++at;
            marker.file += line[at] == 'n' ? '\n' : line[at] == 't' ? '\t' : line[at];
        }
    }
    const std::string_view flags = line.substr(std::min(at, line.size()));
    marker.enters = support::contains(flags, " 1");
    marker.leaves = support::contains(flags, " 2");
    marker.system = support::contains(flags, " 3");
    return marker;
}

std::string with_files_named_as_given(std::string_view preprocessed, const std::string& source) {
    std::string text = with_file_named_as_given("# 1 " + support::c_string(source));
    text.reserve(preprocessed.size());
    for (std::size_t at = preprocessed.find('\n'); at != std::string_view::npos;) {
        const std::size_t start = at + 1;
        at = preprocessed.find('\n', start);
        const std::string_view line = preprocessed.substr(start, at - start);
        text += '\n';
        if (has_name_to_mend(line)) {
            text += with_file_named_as_given(line);
        } else {
            text += line;
        }
    }
    return text;
}

}  // namespace clinic::toolchain
