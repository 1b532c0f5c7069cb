#include "cpu/line_markers.hpp"

#include <algorithm>
#include <charconv>

#include "clinic/toolchain/words.hpp"

namespace clinic::toolchain {
namespace {

/// clang++ writes the bytes of a name that is not ASCII as octal escapes, and newer versions refuse to read those back.
std::string with_plain_bytes(std::string_view marker) {
    std::string plain;
    for (std::size_t at = 0; at < marker.size();) {
        const std::string_view escape = marker.substr(at, marker[at] == '\\' ? 4 : 1);
        unsigned byte = 0;
        std::from_chars(escape.data() + 1, escape.data() + escape.size(), byte, 8);
        if (byte >= 128) {
            plain += static_cast<char>(byte);
            at += 4;
        } else {
            plain += escape.substr(0, 2);
            at += std::min<std::size_t>(escape.size(), 2);
        }
    }
    return plain;
}

std::string with_file_named_as_given(std::string_view marker) {
    std::string named = with_plain_bytes(marker);
    if (const std::size_t at = named.find(" \"./"); at != std::string::npos) named.erase(at + 2, 2);
    return named;
}

}  // namespace

std::string with_files_named_as_given(std::string_view preprocessed, const std::string& source) {
    std::string text = with_file_named_as_given("# 1 " + c_string(source));
    text.reserve(preprocessed.size());
    for (std::size_t at = preprocessed.find('\n'); at != std::string_view::npos;) {
        const std::size_t end = preprocessed.find('\n', at + 1);
        const std::string_view line = preprocessed.substr(at, end - at);
        if (line.starts_with("\n# ")) {
            text += with_file_named_as_given(line);
        } else {
            text += line;
        }
        at = end;
    }
    return text;
}

}  // namespace clinic::toolchain
