#include "clinic/toolchain/tokens.hpp"

#include <algorithm>

#include "clinic/support/words.hpp"

namespace clinic::toolchain {

std::size_t end_of_literal(std::string_view text, std::size_t quote, bool raw) {
    if (raw) {
        const std::size_t open = std::min(text.find('(', quote), text.size());
        const std::string closer = ")" + std::string(text.substr(quote + 1, open - quote - 1)) + '"';
        return std::min(std::min(text.find(closer, open), text.size()) + closer.size(), text.size());
    }
    std::size_t at = quote + 1;
    for (; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == text[quote]) return at + 1;
        if (text[at] == '\\') ++at;
    }
    return std::min(at, text.size());
}

std::size_t end_of_word(std::string_view text, std::size_t start) {
    const bool number = support::is_digit(text[start]);
    std::size_t at = start + 1;
    for (; at < text.size(); ++at) {
        const bool followed = at + 1 < text.size() && support::is_name_character(text[at + 1]);
        const bool joins = number ? text[at] == '.' || (text[at] == '\'' && followed) : text[at] == '\\' && followed;
        if (!joins && !support::is_name_character(text[at])) break;
    }
    return at;
}

bool is_raw_prefix(std::string_view word) { return support::is_listed(word, "R LR uR UR u8R"); }

}  // namespace clinic::toolchain
