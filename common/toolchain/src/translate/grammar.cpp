#include "translate/grammar.hpp"

#include <algorithm>

namespace clinic::toolchain {
namespace {

constexpr std::string_view kQualifiers = "const volatile __restrict__ __restrict __grid_constant__";
constexpr std::string_view kSpecifierKeywords =
    "static extern inline __inline__ __inline constexpr virtual explicit friend typedef register thread_local "
    "mutable typename __extension__ __noinline__";
constexpr std::string_view kTypeKeywords =
    "void bool char wchar_t char16_t char32_t short int long signed unsigned float double auto __int128 _Complex";

/// The token after `a::b<c>::d`. Stores where its last part is.
Index skip_qualified_name(const Tokens& tokens, Index at, Index& last_part) {
    if (tokens.is(at, "::")) ++at;
    while (true) {
        if (tokens.is_any(at, "template ~")) ++at;
        if (!tokens.is_name(at)) return at;
        last_part = at++;
        if (tokens.is(last_part, "operator")) {
            return std::min(tokens.find(tokens.is(at, "(") ? at + 2 : at, at + 32, "( ; {"), tokens.size());
        }
        if (const Index after = skip_template_arguments(tokens, at); after != kNowhere) at = after;
        if (!tokens.is(at, "::")) return at;
        ++at;
    }
}

Index skip_attributes(const Tokens& tokens, Index at) {
    while (skip_attribute(tokens, at) != at) at = skip_attribute(tokens, at);
    return at;
}

/// The token after `struct Name : Base { ... }`, of which all but the keyword may be missing.
Index skip_class(const Tokens& tokens, Index at) {
    at = skip_attributes(tokens, tokens.is_any(at + 1, "class struct") ? at + 2 : at + 1);
    Index last_part = kNowhere;
    at = skip_qualified_name(tokens, at, last_part);
    if (tokens.is_any(at, "final :")) at = std::min(tokens.find(at, tokens.size(), "{ ;"), tokens.size());
    return tokens.is(at, "{") ? tokens.next(at) : at;
}

}  // namespace

Index skip_attribute(const Tokens& tokens, Index at) {
    if (tokens.is(at, "[") && tokens.is(at + 1, "[")) return tokens.next(at);
    if (tokens.is(at + 1, "(") && tokens.is_any(at, "__attribute__ __attribute alignas __launch_bounds__")) {
        return tokens.next(at + 1);
    }
    return at;
}

Index skip_template_arguments(const Tokens& tokens, Index at) {
    if (!tokens.is(at, "<") || tokens.is(at + 1, "<")) return kNowhere;
    for (int depth = 0; at < tokens.size() && !tokens.is_any(at, "; ) ] }"); at = tokens.next(at)) {
        if (tokens.is(at, "<") && tokens.is(at + 1, "<")) {
            ++at;
        } else if (tokens.is(at, "<") && (depth == 0 || tokens.is_name(at - 1))) {
            ++depth;
        } else if (tokens.is(at, ">") && --depth == 0) {
            return at + 1;
        }
    }
    return kNowhere;
}

Index skip_specifiers(const Tokens& tokens, Index at) {
    bool has_type = false;
    while (true) {
        at = skip_attributes(tokens, at);
        if (tokens.is_any(at, kQualifiers) || tokens.is_any(at, kSpecifierKeywords) ||
            tokens.is_any(at, kSpaceKeywords)) {
            ++at;
            continue;
        }
        if (tokens.is_any(at, kTypeKeywords)) {
            ++at;
        } else if (has_type || !(tokens.is_name(at) || tokens.is(at, "::"))) {
            return at;
        } else if (tokens.is_any(at, "struct class union enum")) {
            at = skip_class(tokens, at);
        } else {
            const bool computed = tokens.is_any(at, "decltype __typeof__ typeof");
            if (computed) at = tokens.next(at + 1);
            Index last_part = kNowhere;
            const Index after = !computed || tokens.is(at, "::") ? skip_qualified_name(tokens, at, last_part) : at;
            // Constructors, destructors and conversions have no type before their name.
            const bool names_function = tokens.is(after, "(") && !tokens.is_any(after + 1, "* &");
            if (names_function && !computed) return at;
            at = after;
        }
        has_type = true;
    }
}

std::vector<Span> split_at_commas(const Tokens& tokens, Span list) {
    std::vector<Span> parts;
    Index begin = list.begin;
    for (Index at = begin; at < list.end;) {
        if (tokens.is(at, ",")) {
            parts.push_back({begin, at});
            begin = at + 1;
        }
        const Index after = tokens.is_name(at - 1) ? skip_template_arguments(tokens, at) : kNowhere;
        at = after <= list.end ? after : tokens.next(at);
    }
    if (begin < list.end) parts.push_back({begin, list.end});
    return parts;
}

Declarator read_declarator(const Tokens& tokens, Span span) {
    Declarator declarator{.span = span};
    Index at = span.begin;
    for (; (at = skip_attributes(tokens, at)) < span.end; ++at) {
        Index owner = kNowhere;
        if (tokens.is(at, "(") && (tokens.is_any(at + 1, "* & &&") || tokens.is(at + 2, "::"))) {
            declarator.parenthesised = true;
        } else if (const Index after = skip_qualified_name(tokens, at, owner);
                   after > at && tokens.is(after - 1, "::")) {
            at = after;  // A pointer to a member.
        } else if (!tokens.is_any(at, "* & && ... __noinline__") && !tokens.is_any(at, kQualifiers) &&
                   !tokens.is_any(at, kSpaceKeywords)) {
            break;
        }
    }
    declarator.name_begin = at;
    declarator.name_end = at < span.end ? skip_qualified_name(tokens, at, declarator.name) : at;
    declarator.initialised = tokens.find(span.begin, span.end, "= {") != kNowhere ||
                             (!declarator.parenthesised && tokens.is(declarator.name_end, "("));
    return declarator;
}

std::vector<Declarator> read_declarators(const Tokens& tokens, Span span) {
    std::vector<Declarator> declarators;
    for (const Span part : split_at_commas(tokens, {skip_specifiers(tokens, span.begin), span.end})) {
        declarators.push_back(read_declarator(tokens, part));
    }
    return declarators;
}

Index lambda_body(const Tokens& tokens, Index at) {
    if (!tokens.is(at, "[") || tokens.is(at + 1, "[") || tokens.is_any(at - 1, "[ ] >")) return kNowhere;
    if (tokens.is(at - 1, ")") && !ends_condition(tokens, at - 1)) return kNowhere;
    if (tokens[at - 1].kind != TokenKind::Punctuation && !tokens.is_any(at - 1, "return else do")) return kNowhere;
    const Index stop = tokens.find(tokens.next(at), at + 256, "{ ; = : ) ] }");
    return tokens.is(stop, "{") ? stop : kNowhere;
}

bool ends_condition(const Tokens& tokens, Index at) {
    return tokens.is(at, ")") && tokens.is_any(tokens[at].partner - 1, "if constexpr for while switch");
}

Index template_opening(const Tokens& tokens, Index at) {
    for (int depth = 0; at < tokens.size() && !tokens.is_any(at, "; { } ( ["); --at) {
        if (tokens.is_any(at, ") ]")) {
            at = tokens[at].partner;
        } else if (tokens.is(at, "<") && tokens.is(at - 1, "<")) {
            --at;
        } else if (tokens.is(at, ">")) {
            ++depth;
        } else if (tokens.is(at, "<") && tokens.is_name(at - 1) && --depth == 0) {
            return at;
        }
    }
    return kNowhere;
}

bool ends_operand(const Tokens& tokens, Index at) {
    if (tokens.is_name(at)) return !tokens.is_any(at, kExpressionKeywords);
    return tokens.is_any(at, "] >") || (tokens.is(at, ")") && !ends_condition(tokens, at));
}

Index postfix_start(const Tokens& tokens, Index end) {
    while (ends_operand(tokens, end - 1)) {
        const Index last = end - 1;
        if (!tokens.is_name(last)) {
            end = tokens.is(last, ">") ? template_opening(tokens, last) : tokens[last].partner;
            if (!ends_operand(tokens, end - 1)) return end;
            continue;
        }
        end = tokens.is(last - 1, "template") ? last - 1 : last;
        if (!tokens.is_any(end - 1, ":: . ->")) return end;
        --end;
        if (tokens.is(end, "::") && (tokens.is(end - 1, ")") || !ends_operand(tokens, end - 1))) return end;
    }
    return kNowhere;
}

}  // namespace clinic::toolchain
