#include "clinic/support/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

namespace clinic::support {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr char32_t kLastCharacter = 0x10FFFF;
/// UTF-32 in this machine's byte order. glibc converts it without loading a module.
constexpr const char* kCodePoints = "WCHAR_T";
static_assert(sizeof(wchar_t) == sizeof(char32_t));

/// Each byte that does not fit becomes `replacement`. With no replacement, such a byte fails the conversion.
std::optional<std::string> run_iconv(std::string bytes, const char* from, const char* to,
                                     std::string_view replacement = {}) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string result(sizeof(char32_t) * bytes.size(), '\0');
    char* source = bytes.data();
    char* destination = result.data();
    std::size_t unread = bytes.size();
    std::size_t room = result.size();
    while (iconv(converter, &source, &unread, &destination, &room), unread != 0 && !replacement.empty()) {
        destination = std::copy(replacement.begin(), replacement.end(), destination);
        room -= replacement.size();
        ++source;
        --unread;
    }
    iconv_close(converter);
    return unread == 0 ? std::optional(result.substr(0, result.size() - room)) : std::nullopt;
}

std::string_view bytes_of(std::u32string_view characters) {
    return {reinterpret_cast<const char*>(characters.data()), characters.size() * sizeof(char32_t)};
}

std::string with_line_feeds(std::string text) {
    if (text.find('\r') == std::string::npos) return text;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') plain += text[at] == '\r' ? '\n' : text[at];
    }
    return plain;
}

}  // namespace

std::optional<std::string> converted(std::string bytes, const std::string& from, const std::string& to) {
    return run_iconv(std::move(bytes), from.c_str(), to.c_str());
}

std::string wide_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    // The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
    for (const auto& [mark, name] : {std::pair{"\xFF\xFE\0\0"sv, "UTF-32LE"}, std::pair{"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                     std::pair{"\xFF\xFE"sv, "UTF-16LE"}, std::pair{"\xFE\xFF"sv, "UTF-16BE"}}) {
        if (bytes.starts_with(mark)) return name;
    }
    return {};
}

std::string decoded_text(std::string_view bytes) {
    std::string text(bytes);
    if (const std::string encoding = wide_encoding(bytes); !encoding.empty())
        text = converted(text, encoding, "UTF-8").value_or(text);
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    return with_line_feeds(std::move(text));
}

std::u32string code_points(std::string_view text) {
    const std::string bytes =
        run_iconv(std::string(text), "UTF-8", kCodePoints, bytes_of({&kReplacementCharacter, 1})).value_or("");
    std::u32string characters(bytes.size() / sizeof(char32_t), 0);
    std::memcpy(characters.data(), bytes.data(), bytes.size());
    // glibc still takes the longer sequences that Unicode has withdrawn.
    for (char32_t& character : characters) {
        if (character > kLastCharacter) character = kReplacementCharacter;
    }
    return characters;
}

std::string to_utf8(std::u32string_view characters) {
    return run_iconv(std::string(bytes_of(characters)), kCodePoints, "UTF-8").value_or("");
}

bool is_utf8(std::string_view bytes) { return valid_utf8(bytes) == bytes; }

std::string valid_utf8(std::string_view bytes) {
    const bool is_ascii = std::all_of(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? std::string(bytes) : to_utf8(code_points(bytes));
}

}  // namespace clinic::support
