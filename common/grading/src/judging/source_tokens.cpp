#include "judging/source_tokens.hpp"

#include <algorithm>
#include <utility>

#include "clinic/toolchain/source_text.hpp"
#include "clinic/toolchain/tokens.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

/// The line ends that go are put back after the joined line, so that later lines keep their numbers.
std::string with_lines_joined(std::string_view source) {
    std::string text;
    std::size_t owed = 0;
    for (std::size_t at = 0; at < source.size(); ++at) {
        const std::size_t next = source[at] == '\\' ? source.find_first_not_of(" \t\f\v", at + 1) : source.size();
        if (next < source.size() && source[next] == '\n') {
            at = next;
            ++owed;
        } else if (source[at] == '\n') {
            text.append(std::exchange(owed, 0) + 1, '\n');
        } else {
            text += source[at];
        }
    }
    return text;
}

std::size_t end_of_token(std::string_view text, std::size_t start) {
    if (text[start] == '"' || text[start] == '\'') return toolchain::end_of_literal(text, start, false);
    if (text.substr(start, 2) == "%:") return start + 2;
    if (!support::is_name_character(text[start])) return start + 1;
    const std::size_t end = toolchain::end_of_word(text, start);
    const bool is_raw = text.substr(end, 1) == "\"" && toolchain::is_raw_prefix(text.substr(start, end - start));
    return is_raw ? toolchain::end_of_literal(text, end, true) : end;
}

/// Whether the name at `at` is followed by parameters and a body, and is no kernel's.
bool opens_host_function(const Words& tokens, std::size_t at) {
    if (at == 0 || at + 1 == tokens.size() || tokens[at + 1] != "(") return false;
    for (std::size_t before = at; before-- > 0 && !is_listed(tokens[before], "; { }");) {
        if (tokens[before] == "__global__") return false;
    }
    int depth = 0;
    do {
        if (++at + 1 >= tokens.size()) return false;
        depth += tokens[at] == "(" ? 1 : tokens[at] == ")" ? -1 : 0;
    } while (depth > 0);
    return is_listed(tokens[at + 1], "{ noexcept try") ||
           (tokens[at + 1] == "-" && tokens[at + 2 < tokens.size() ? at + 2 : at] == ">");
}

}  // namespace

std::vector<SourceLine> tokens_by_line(std::string_view source) {
    const std::string joined = with_lines_joined(source);
    const std::string_view text = joined;
    std::vector<SourceLine> lines;
    int number = 1;
    bool line_is_open = false;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        if (text.substr(at, 2) == "//") {
            end = std::min(text.find('\n', at), text.size());
        } else if (text.substr(at, 2) == "/*") {
            end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
        } else if (static_cast<unsigned char>(text[at]) <= ' ') {
            end = at + 1;
            if (text[at] == '\n') line_is_open = false;
        } else {
            end = end_of_token(text, at);
            if (!std::exchange(line_is_open, true)) lines.push_back({number});
            const std::string_view token = text.substr(at, end - at);
            lines.back().tokens.emplace_back(token == "%:" ? "#" : token);
        }
        number += static_cast<int>(std::count(text.begin() + at, text.begin() + end, '\n'));
    }
    return lines;
}

bool defines(std::string_view source, const std::string& function) {
    const std::string name = function.substr(function.rfind(':') + 1);
    if (!contains(source, name)) return false;
    Words tokens;
    for (const SourceLine& line : tokens_by_line(source)) support::append(tokens, line.tokens);
    // A real program names a function a few times. The limit keeps a hostile one from costing more.
    int tries_left = 100;
    for (std::size_t at = 0; at < tokens.size() && tries_left > 0; ++at) {
        if (tokens[at] != name) continue;
        if (opens_host_function(tokens, at)) return true;
        --tries_left;
    }
    return false;
}

std::string fingerprint_of(const FileSet& files) {
    std::string text;
    for (const auto& file : files) {
        for (const SourceLine& line : tokens_by_line(toolchain::clean_source(file.second))) {
            for (const std::string& token : line.tokens) text += token + ' ';
            if (line.tokens.front() == "#") text += '\n';
        }
    }
    return digest(text);
}

TokenCounts count_tokens(const FileSet& files) {
    TokenCounts counts;
    for (const auto& file : files) {
        for (const SourceLine& line : tokens_by_line(toolchain::clean_source(file.second))) {
            for (const std::string& token : line.tokens) ++counts[token];
        }
    }
    return counts;
}

TokenCounts difference(const TokenCounts& from, TokenCounts to) {
    for (const auto& [token, count] : from) to[token] -= count;
    std::erase_if(to, [](const auto& entry) { return entry.second == 0; });
    return to;
}

}  // namespace clinic::grading
