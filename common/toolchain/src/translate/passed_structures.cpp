#include "translate/passed_structures.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "clinic/support/words.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

struct ListedCall {
    std::vector<bool> from_memory;  ///< For each argument, among them `this` and the default ones.
    bool may_be_member = false;
    std::string operator_token;  ///< Such as `+`. Empty for a call with brackets.
};

/// By file, line and column. A template has one call for each of its instances.
using ListedCalls = std::multimap<std::tuple<std::string, int, int>, ListedCall>;

/// Scalars are loaded before a call, so whatever is still reached through a pointer here is a structure.
bool is_in_memory(const Tokens& listed, Span argument, const Outline& outline) {
    while (listed.is(argument.begin, "[")) argument.begin = listed.next(argument.begin);
    const std::string text = listed.spelling(argument.begin, argument.end);
    if (listed[argument.begin].kind == TokenKind::Literal || support::starts_with_any(text, "& __closure"))
        return false;
    return support::starts_with_any(text, "MEM[ * (*") || text.starts_with("MEM <") || support::contains(text, "->") ||
           outline.variables.contains(listed[argument.begin].text);
}

/// A call is listed as `result = [a.cu:7:5] name (_1, [a.cu:7:5] *_2);`.
std::optional<ListedCall> read_call(std::string_view statement, const Outline& outline) {
    const Tokens listed(statement);
    const Index close = listed.find(0, listed.size(), ";") - 1;
    const Index open = listed[close].partner;
    if (!listed.is(close, ")") || open == kNowhere || open == 0 || *(listed[open].text.data() - 1) != ' ') return {};
    ListedCall call;
    for (const Span argument : split_at_commas(listed, {open + 1, close})) {
        call.from_memory.push_back(is_in_memory(listed, argument, outline));
    }
    if (std::count(call.from_memory.begin(), call.from_memory.end(), true) == 0) return {};
    call.may_be_member = !call.from_memory.front() && listed.find(0, open, ":: OBJ_TYPE_REF") != kNowhere;
    const Index symbol = listed.find(0, open, "operator") + 1;
    if (listed[symbol].kind == TokenKind::Punctuation && !listed.is_any(symbol, "( ["))
        call.operator_token = listed[symbol].text;
    return call;
}

ListedCalls read_listing(std::string_view listing, const Outline& outline) {
    ListedCalls calls;
    for (const std::string& file : outline.user_files) {
        const std::string tag = '[' + file + ':';
        const std::string opening = "\n  " + tag;
        for (std::size_t at = listing.find(opening); at != std::string_view::npos; at = listing.find(opening, at)) {
            at += opening.size();
            std::string statement(listing.substr(at, listing.find('\n', at) - at));
            if (!support::contains(statement, ");") || support::contains(statement, "__builtin___tsan")) continue;
            const int line = support::leading_number(statement);
            const int column = support::leading_number(support::between(statement, ":", "]"));
            statement.erase(0, statement.find(']') + 1);
            // A file's name may hold brackets and quotes.
            for (std::size_t name = 0; (name = statement.find(tag, name)) != std::string::npos;) {
                statement.erase(++name, tag.size() - 1);
            }
            if (const auto call = read_call(statement, outline)) calls.emplace(std::tuple(file, line, column), *call);
        }
    }
    return calls;
}

bool ends_value(const Tokens& tokens, Index at) {
    return (ends_operand(tokens, at) && !tokens.is(at, ">")) || tokens.is_any(at, "} ++ --") ||
           tokens[at].kind == TokenKind::Literal;
}

/// An operand that lies in memory is a name with subscripts, calls and members after it, and perhaps stars before it.
Span operand_before(const Tokens& tokens, Index end) {
    Index begin = postfix_start(tokens, tokens.is_any(end - 1, "++ --") ? end - 1 : end);
    while (tokens.is(begin - 1, "*") && !ends_value(tokens, begin - 2)) --begin;
    return {begin, end};
}

Span operand_after(const Tokens& tokens, Index begin) {
    Index at = begin;
    while (tokens.is_any(at, "* ++ -- ::")) ++at;
    for (Index last = kNowhere; at < tokens.size(); last = at, at = tokens.next(at)) {
        if (tokens[last].text.ends_with("_cast")) at = std::min(skip_template_arguments(tokens, at), tokens.size());
        const bool is_first_or_member = !tokens.is_name(last) && !tokens.is(last, "[");
        if (!tokens.is_any(at, "( [ . -> :: ++ --") && !(tokens.is_name(at) && is_first_or_member)) break;
    }
    return {begin, at};
}

int column_of(const Token& token, std::string_view text) {
    constexpr std::size_t kLastColumn = 4096;  // g++ counts no further.
    std::string_view before(text.data(), token.text.data());
    before.remove_prefix(before.size() - std::min(before.size(), kLastColumn));
    return static_cast<int>(before.size() - before.rfind('\n'));
}

using Marks = std::set<std::pair<Index, Index>>;

void mark(const Tokens& tokens, const std::vector<Span>& written, const ListedCall& call, Marks& marks) {
    const std::size_t hidden = call.may_be_member && call.from_memory.size() > written.size() ? 1 : 0;
    for (std::size_t index = 0; index < std::min(written.size(), call.from_memory.size() - hidden); ++index) {
        const auto [begin, end] = written[index];
        if (call.from_memory[index + hidden] && begin < end && !tokens.is_any(end - 1, "... }"))
            marks.emplace(begin, end);
    }
}

/// g++ may place an operator's call anywhere in its statement. A mark on a number or a temporary does nothing.
void mark_operands(const Tokens& tokens, Index within, const ListedCall& call, Marks& marks) {
    const auto opens_block = [&](Index at) { return tokens.is(at, "{") && tokens[at].partner > within; };
    Index at = within;
    while (at > 0 && !tokens.is(at - 1, ";") && !opens_block(at - 1)) --at;
    for (const bool is_binary = call.from_memory.size() == 2; at < tokens.size() && !tokens.is(at, ";"); ++at) {
        if (!tokens.is(at, call.operator_token) || ends_value(tokens, at - 1) != is_binary) continue;
        const Span right = operand_after(tokens, tokens.is_any(at + 1, "< >") ? at + 2 : at + 1);
        mark(tokens, is_binary ? std::vector{operand_before(tokens, at), right} : std::vector{right}, call, marks);
    }
}

/// Any other call is placed at one of its brackets.
void mark_arguments(const Tokens& tokens, Index bracket, const ListedCall& call, Marks& marks) {
    const Index partner = tokens[bracket].partner;
    if (partner == kNowhere) return;
    mark(tokens, split_at_commas(tokens, {std::min(bracket, partner) + 1, std::max(bracket, partner)}), call, marks);
}

}  // namespace

std::optional<std::string> mark_passed_structures(std::string_view translated, const Outline& outline,
                                                  std::string_view listing) {
    const ListedCalls calls = read_listing(listing, outline);
    if (calls.empty()) return std::nullopt;
    Rewriter rewriter(translated, {});
    const Tokens& tokens = rewriter.tokens;
    if (!tokens.balanced()) return std::nullopt;
    Marks marks;
    for (Index at = 0; at < tokens.size(); ++at) {
        const int column = column_of(tokens[at], translated);
        const auto [first, last] = calls.equal_range({tokens.place(at).file, tokens[at].line, column});
        for (auto entry = first; entry != last; ++entry) {
            (entry->second.operator_token.empty() ? mark_arguments : mark_operands)(tokens, at, entry->second, marks);
        }
    }
    for (const auto& [begin, end] : marks) {
        rewriter.insert_before(begin, " ::__clinic::passed(");
        rewriter.insert_after(end - 1, ")");
    }
    return marks.empty() ? std::nullopt : std::optional(rewriter.edited_text());
}

}  // namespace clinic::toolchain
