#include "clinic/support/words.hpp"

#include <algorithm>
#include <charconv>

namespace clinic::support {
namespace {

template <class Joins>
bool holds_apart(std::string_view text, std::string_view word, Joins joins) {
    if (word.empty()) return false;
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !joins(text[at - 1])) && (end == text.size() || !joins(text[end]))) return true;
    }
    return false;
}

}  // namespace

bool is_listed(std::string_view word, std::string_view list) {
    return holds_apart(list, word, [](char character) { return character != ' '; });
}

bool starts_with_any(std::string_view text, std::string_view prefixes) {
    while (!prefixes.empty()) {
        const std::string_view prefix = prefixes.substr(0, prefixes.find(' '));
        if (text.starts_with(prefix)) return true;
        prefixes.remove_prefix(std::min(prefix.size() + 1, prefixes.size()));
    }
    return false;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool mentions(std::string_view text, std::string_view name) { return holds_apart(text, name, is_name_character); }

bool is_name_character(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || is_digit(character) ||
           character == '_' || character == '$' || static_cast<unsigned char>(character) >= 0x80;
}

Words split(std::string_view text, char separator) {
    Words pieces;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find(separator));
        if (!piece.empty()) pieces.emplace_back(piece);
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
    }
    return pieces;
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
    const std::size_t start = text.find(open);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + open.size());
    const std::size_t end = text.find(close);
    return end == std::string_view::npos ? std::string_view() : text.substr(0, end);
}

std::string c_string(std::string_view text) {
    std::string literal = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\' || character == '\n') literal += '\\';
        literal += character == '\n' ? 'n' : character;
    }
    return literal + '"';
}

int leading_number(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

}  // namespace clinic::support
