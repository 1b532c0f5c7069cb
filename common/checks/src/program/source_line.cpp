#include "program/source_line.hpp"

#include <cctype>

#include "clinic/report/text.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

bool is_name_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool is_one_of(char character, std::string_view set) { return set.find(character) != kNowhere; }

/// Spaces take the place of comments and strings, so that columns stay as they are.
std::string code_only(std::string line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        std::size_t last = at;
        if (line.compare(at, 2, "//") == 0) {
            last = line.size();
        } else if (line.compare(at, 2, "/*") == 0) {
            last = std::min(line.find("*/", at + 2), line.size()) + 1;
        } else if (line[at] == '"' && (at == 0 || !is_one_of(line[at - 1], "'\\"))) {
            for (++last; last < line.size() && line[last] != '"';) last += line[last] == '\\' ? 2 : 1;
        } else {
            continue;
        }
        for (; at < line.size() && at < last; ++at) line[at] = ' ';
        if (at < line.size()) line[at] = ' ';
    }
    return line;
}

}  // namespace

SourceLine::SourceLine(const report::Place& place) : code_(code_only(report::read_source_line(place))) {}

std::size_t SourceLine::find_name(std::string_view name, std::size_t from) const {
    for (std::size_t at = code_.find(name, from); at != kNowhere; at = code_.find(name, at + 1)) {
        if (start_of_name_before(at) == at && !is_name_character(code_[at + name.size()])) return at;
    }
    return kNowhere;
}

std::size_t SourceLine::start_of_name_before(std::size_t end) const {
    while (end > 0 && is_name_character(code_[end - 1])) --end;
    return end;
}

bool SourceLine::mentions(std::string_view name) const { return find_name(name) != kNowhere; }

bool SourceLine::assigns_through(std::string_view name) const {
    const std::size_t start = find_name(name);
    for (std::size_t at = code_.find('=', start); at != kNowhere; at = code_.find('=', at + 1)) {
        if (!is_one_of(code_[at - 1], "=!<>+-*/%&|^") && code_[at + 1] != '=') return true;
    }
    return false;
}

bool SourceLine::has_pointer_to(std::string_view type) const {
    for (const std::string& name : {std::string(type), 'u' + std::string(type)}) {
        for (std::size_t at = find_name(name); at != kNowhere; at = find_name(name, at + 1)) {
            std::size_t next = code_.find_first_not_of(' ', at + name.size());
            if (next != kNowhere && find_name("const", next) == next) next = code_.find_first_not_of("const ", next);
            if (next != kNowhere && code_[next] == '*') return true;
        }
    }
    return false;
}

bool SourceLine::takes_address_of(std::size_t start) const {
    while (start > 0 && (is_name_character(code_[start - 1]) || is_one_of(code_[start - 1], ".->( "))) --start;
    if (start < 2 || code_[start - 1] != '&') return start == 1 && code_[0] == '&';
    const std::size_t before = code_.find_last_not_of(' ', start - 2);
    if (before == kNowhere) return true;
    if (code_[before] == '(') return code_.compare(start_of_name_before(before), 6, "atomic") != 0;
    // After a value, & is the operator `and`.
    const bool follows_value = is_one_of(code_[before], "&]") || (is_name_character(code_[before]) &&
                                                                  find_name("return") != start_of_name_before(before));
    return !follows_value;
}

std::optional<SourceLine::Subscript> SourceLine::subscript_at(std::size_t column) const {
    std::optional<Subscript> best;
    bool is_certain = true;
    bool is_at_column = false;
    for (std::size_t open = code_.find('['); open != kNowhere; open = code_.find('[', open + 1)) {
        const std::size_t start = start_of_name_before(open);
        std::size_t end = open;
        for (int depth = 0; end < code_.size() && (depth > 0 || code_[end] == '['); ++end) {
            depth += code_[end] == '[' ? 1 : code_[end] == ']' ? -1 : 0;
        }
        if (start == open) continue;
        const bool holds_column = start <= column && column < end;
        is_certain = is_certain && (!best || code_.compare(start, open - start, best->array) == 0);
        is_at_column = is_at_column || holds_column;
        if (!best || holds_column) {
            best = {code_.substr(start, open - start), code_.compare(open, 4, "[0][") == 0, takes_address_of(start)};
        }
    }
    return is_at_column || is_certain ? best : std::nullopt;
}

}  // namespace clinic::checks
