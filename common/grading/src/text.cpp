#include "text.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "clinic/report/html.hpp"

namespace clinic::grading {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// The length of the character that `bytes` starts with, or 0 unless it is one that XML allows.
std::size_t character_length(std::string_view bytes) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(bytes), std::ssize(bytes), &code);
    if (length <= 0 || code == 0xFFFE || code == 0xFFFF) return 0;
    return utf8proc_category(code) != UTF8PROC_CATEGORY_CC || code == '\n' || code == '\t' ? length : 0;
}

std::string mapped(std::string_view bytes, int options) {
    const std::string text = valid_text(bytes);
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(bytes_of(text), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
    if (length < 0) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

}  // namespace

std::string valid_text(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        std::size_t length = 0;
        for (const char* byte = bytes.data(); length < bytes.size() && *byte >= ' ' && *byte <= '~'; ++byte) ++length;
        if (length == 0) length = character_length(bytes);
        if (length != 0) text.append(bytes.data(), length);
        if (length == 0) text += fmt::format("%{:02X}", static_cast<unsigned char>(bytes.front()));
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

std::string composed(std::string_view bytes) { return mapped(bytes, UTF8PROC_STABLE | UTF8PROC_COMPOSE); }

std::string folded(std::string_view bytes) {
    return mapped(bytes, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE |
                             UTF8PROC_LUMP);
}

Words name_words(std::string_view name) {
    std::string text = folded(name);
    // Moodle, and Windows, take these out of a folder's name.
    std::erase_if(text, [](char letter) { return contains("&'`:\"/\\<>|*?", {&letter, 1}); });
    std::ranges::replace_if(
        text, [](char letter) { return letter == ',' || letter == '_'; }, ' ');
    Words words = support::split(text, ' ');
    std::ranges::sort(words);
    return words;
}

std::string escaped(std::string_view bytes) { return report::escape_html(valid_text(bytes)); }

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) return std::string(text);
    while (most > 0 && (text[most] & 0xC0) == 0x80) --most;
    return std::string(text.substr(0, most)) + "\n[The rest was cut.]\n";
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lowered;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
        text = text.substr(0, text.find_last_not_of(kBlanks) + 1);
        if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
        if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
    }
    return text;
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<double> parse_number(std::string_view text) {
    std::string number(trimmed(text));
    if (number.empty() || number.find_first_not_of("0123456789.,") != std::string::npos) return std::nullopt;
    // In 1,000.00 and 1.000,00 the earlier mark only groups the thousands.
    if (contains(number, ",") && contains(number, ".")) std::erase(number, char{number[number.find_first_of(",.")]});
    std::replace(number.begin(), number.end(), ',', '.');
    char* end = nullptr;
    const double value = std::strtod(number.c_str(), &end);
    return *end == '\0' ? std::optional(value) : std::nullopt;
}

std::string digest(std::string_view content) {
    std::array<unsigned char, crypto_generichash_BYTES_MIN> hash{};
    crypto_generichash(hash.data(), hash.size(), bytes_of(content), content.size(), nullptr, 0);
    std::array<char, 2 * hash.size() + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), hash.data(), hash.size());
}

}  // namespace clinic::grading
