#include "clinic/toolchain/tokens.hpp"

#include <algorithm>
#include <cstring>

#include "clinic/support/words.hpp"
#include "line_markers.hpp"

namespace clinic::toolchain {
namespace {

std::size_t end_of_line(std::string_view text, std::size_t from) {
    return std::min(text.find('\n', from), text.size());
}

std::size_t find_quickly(std::string_view text, std::string_view part, std::size_t from) {
    const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
    return found == nullptr ? text.size() : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

/// The end of the line before the marker that leaves the header which was entered just before `from`.
std::size_t end_of_header(std::string_view text, std::size_t from) {
    for (int depth = 1; (from = find_quickly(text, "\n# ", from)) < text.size(); ++from) {
        const std::string_view line = text.substr(from + 1, end_of_line(text, from + 1) - from - 1);
        const std::string_view flags = line.substr(line.rfind('"') + 1);
        if (flags.starts_with(" 1")) ++depth;
        if (flags.starts_with(" 2") && --depth == 0) break;
    }
    return from;
}

bool uses_cuda_syntax(std::string_view text) {
    for (const char* keyword : {"__device__", "__host__", "__global__", "__shared__", "__constant__", "__managed__",
                                "__launch_bounds__", "__noinline__ ", "<<<"}) {
        if (find_quickly(text, keyword, 0) < text.size()) return true;
    }
    return false;
}

}  // namespace

std::size_t end_of_literal(std::string_view text, std::size_t quote, bool raw) {
    if (raw) {
        const std::size_t open = std::min(text.find('(', quote), text.size());
        const std::string closer = ")" + std::string(text.substr(quote + 1, open - quote - 1)) + '"';
        return std::min(find_quickly(text, closer, open) + closer.size(), text.size());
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

Tokens::Tokens(std::string_view source) : source_(source) {
    bool line_start = true;
    for (std::size_t at = 0; at < source.size();) {
        const char character = source[at];
        if (character == '\n') {
            ++line_;
            line_start = true;
        }
        if (static_cast<unsigned char>(character) <= ' ') {
            ++at;
        } else {
            at = character == '#' && line_start ? read_directive(at) : read_token(at);
            line_start = false;
        }
    }
    pair_brackets();
}

std::size_t Tokens::read_directive(std::size_t start) {
    const std::size_t end = end_of_line(source_, start);
    const std::string_view line = source_.substr(start, end - start);
    if (line.starts_with("#pragma ") && support::starts_with_any(line.substr(8), "unroll nounroll nv_ hd_warning")) {
        cuda_pragmas_.push_back(line);
    }
    if (!is_line_marker(line)) return end;

    const LineMarker marker = read_line_marker(line);
    if (marker.enters && marker.system && !files_[file_].system) {
        const std::size_t header_end = end_of_header(source_, end);
        if (!uses_cuda_syntax(source_.substr(end, header_end - end))) return header_end;
    }
    const auto named = [&marker](const SourceFile& file) { return file.name == marker.file; };
    file_ = static_cast<std::size_t>(std::find_if(files_.begin(), files_.end(), named) - files_.begin());
    if (file_ == files_.size()) files_.push_back({marker.file, marker.system});
    line_ = marker.line - 1;
    return end;
}

std::size_t Tokens::read_token(std::size_t start) {
    const char first = source_[start];
    std::size_t end = start + 1;
    TokenKind kind = TokenKind::Punctuation;
    if (support::is_name_character(first)) {
        end = end_of_word(source_, start);
        kind = support::is_digit(first) ? TokenKind::Literal : TokenKind::Name;
        if (end < source_.size() && source_[end] == '"' && is_raw_prefix(source_.substr(start, end - start))) {
            end = end_of_literal(source_, end, true);
            kind = TokenKind::Literal;
        }
    } else if (first == '"' || first == '\'') {
        end = end_of_literal(source_, start, false);
        kind = TokenKind::Literal;
    } else if (source_.substr(start, 3) == "...") {
        end = start + 3;
    } else if (start + 1 < source_.size() &&
               support::is_listed(source_.substr(start, 2), ":: -> == != <= >= += -= *= /= %= &= |= ^= && || ++ --")) {
        end = start + 2;
    }
    const std::string_view text = source_.substr(start, end - start);
    tokens_.push_back({.text = text, .kind = kind, .line = line_, .file = file_});
    if (kind == TokenKind::Literal) line_ += static_cast<int>(std::count(text.begin(), text.end(), '\n'));
    return end;
}

void Tokens::pair_brackets() {
    Index open = kNowhere;
    for (Index at = 0; at < size(); ++at) {
        Token& token = tokens_[at];
        token.enclosing = open;
        if (token.kind != TokenKind::Punctuation) continue;
        const char bracket = token.text.front();
        if (bracket == '(' || bracket == '[' || bracket == '{') open = at;
        if (bracket != ')' && bracket != ']' && bracket != '}') continue;
        if (is(open, bracket == ')' ? "(" : bracket == ']' ? "[" : "{")) {
            token.partner = open;
            tokens_[open].partner = at;
            open = token.enclosing = tokens_[open].enclosing;
        } else {
            balanced_ = false;
        }
    }
    if (open != kNowhere) balanced_ = false;
}

bool Tokens::is_any(Index at, std::string_view list) const { return support::is_listed((*this)[at].text, list); }

Index Tokens::next(Index at) const {
    const Index partner = (*this)[at].partner;
    return (partner != kNowhere && partner > at ? partner : at) + 1;
}

Index Tokens::find(Index begin, Index end, std::string_view list) const {
    for (Index at = begin; at < std::min(end, size()); at = next(at)) {
        if (is_any(at, list)) return at;
    }
    return kNowhere;
}

bool Tokens::uses(Index begin, Index end, std::string_view name) const {
    for (Index at = begin; at < std::min(end, size()); ++at) {
        if (is(at, name) && !is_any(at - 1, ". -> ::")) return true;
    }
    return false;
}

std::string Tokens::spelling(Index begin, Index end) const {
    std::string text;
    for (Index at = begin; at < std::min(end, size()); ++at) {
        if (at > begin && tokens_[at - 1].text.end() != tokens_[at].text.begin()) text += ' ';
        text += tokens_[at].text;
    }
    return text;
}

}  // namespace clinic::toolchain
