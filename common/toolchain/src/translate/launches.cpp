// kernel<<<configuration>>>(arguments) becomes (Launch(configuration), kernel(arguments)).
#include <fmt/core.h>

#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

bool is_triple(const Tokens& tokens, Index at, std::string_view chevron) {
    return tokens.is(at, chevron) && tokens.is(at + 1, chevron) && tokens.is(at + 2, chevron);
}

/// The `<` that matches the `>` at `at`, or kNowhere.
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

/// Where the expression that ends just before `end` starts, or kNowhere.
Index callee_start(const Tokens& tokens, Index end) {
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

Index closing_chevrons(const Tokens& tokens, Index at) {
    for (; at < tokens.size() && !tokens.is_any(at, "; ) ] }") && !is_triple(tokens, at, "<"); at = tokens.next(at)) {
        if (is_triple(tokens, at, ">") && tokens.is(at + 3, "(")) return at;
    }
    return kNowhere;
}

void rewrite_launch(Rewriter& rewriter, Index open) {
    const Tokens& tokens = rewriter.tokens;
    const Index start = callee_start(tokens, open);
    const Index close = closing_chevrons(tokens, open + 3);
    if (start == kNowhere || close == kNowhere || tokens.find(open + 3, close, ",") == kNowhere) {
        rewriter.result.problem = {tokens.place(open), "this is not a complete kernel launch",
                                   "A launch is written kernel<<<blocks, threads>>>(arguments);"};
        return;
    }
    rewriter.erase({open, close + 3});
    const Index last = tokens[close + 3].partner;
    if (last == kNowhere) return;
    // The configuration moves, not the kernel's name, so that the launch is placed on its first line.
    rewriter.insert_before(start, fmt::format("(::__clinic::Launch({}), ", tokens.spelling(open + 3, close)));
    rewriter.insert_after(last, ")");

    const Index name = (tokens.is(open - 1, ">") ? template_opening(tokens, open - 1) : open) - 1;
    rewriter.result.outline.launches.push_back(
        {rewriter.lines({start, last + 1}), tokens.is_name(name) ? rewriter.text(name) : ""});
}

}  // namespace

void rewrite_launches(Rewriter& rewriter) {
    const Tokens& tokens = rewriter.tokens;
    for (Index at = 0; at < tokens.size() && !rewriter.result.problem; ++at) {
        if (is_triple(tokens, at, "<") && !tokens.is(at - 1, "operator")) rewrite_launch(rewriter, at);
    }
}

}  // namespace clinic::toolchain
