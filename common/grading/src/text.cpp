#include "text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/uuid/name_generator_sha1.hpp>
#include <cstdlib>

#include "clinic/report/html.hpp"

namespace clinic::grading {
namespace {

/// The length of the character that `bytes` starts with, or 0 unless it is one that XML allows.
std::size_t character_length(std::string_view bytes) {
    const auto first = static_cast<unsigned char>(bytes.front());
    if (first < 0x80) return (first >= ' ' && first != 0x7F) || first == '\n' || first == '\t' ? 1 : 0;
    const std::size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC2 || first > 0xF4 || bytes.size() < length) return 0;
    char32_t code = first & (0x7F >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3F);
    }
    const char32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0xA0;
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least || code > 0x10FFFF || is_surrogate || code == 0xFFFE || code == 0xFFFF ? 0 : length;
}

}  // namespace

std::string valid_text(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = character_length(bytes);
        text += length != 0 ? std::string(bytes.substr(0, length))
                            : fmt::format("%{:02X}", static_cast<unsigned char>(bytes.front()));
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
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
    std::string digits;
    const boost::uuids::name_generator_sha1 hash(boost::uuids::uuid{});
    for (const unsigned byte : hash(content.data(), content.size())) digits += fmt::format("{:02x}", byte);
    return digits;
}

}  // namespace clinic::grading
