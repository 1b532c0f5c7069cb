// kernel<<<configuration>>>(arguments) becomes (Launch(configuration), kernel(arguments)).
#include <fmt/core.h>

#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

bool is_triple(const Tokens& tokens, Index at, std::string_view chevron) {
    return tokens.is(at, chevron) && tokens.is(at + 1, chevron) && tokens.is(at + 2, chevron);
}

Index closing_chevrons(const Tokens& tokens, Index at) {
    for (; at < tokens.size() && !tokens.is_any(at, "; ) ] }") && !is_triple(tokens, at, "<"); at = tokens.next(at)) {
        if (is_triple(tokens, at, ">") && tokens.is(at + 3, "(")) return at;
    }
    return kNowhere;
}

/// `kernel<<1, 32>>>(...)`, which C++ would take for a shift.
bool lacks_a_chevron(const Rewriter& rewriter, Index at) {
    const Tokens& tokens = rewriter.tokens;
    if (!tokens.is(at, "<") || !tokens.is(at + 1, "<") || !tokens.is_any(at - 2, "; { } )")) return false;
    const Index call = tokens.find(at, tokens.size(), ";") - 1;
    return rewriter.result.outline.kernel_names.contains(tokens[at - 1].text) &&
           tokens.is(tokens[call].partner - 1, ">") && tokens.is(tokens[call].partner - 2, ">");
}

void refuse_launch(Rewriter& rewriter, Index open) {
    rewriter.result.problem = {rewriter.tokens.place(open), "this is not a complete kernel launch",
                               "A launch is written kernel<<<blocks, threads>>>(arguments);"};
}

void rewrite_launch(Rewriter& rewriter, Index open) {
    const Tokens& tokens = rewriter.tokens;
    const Index start = postfix_start(tokens, open);
    const Index close = closing_chevrons(tokens, open + 3);
    if (start == kNowhere || close == kNowhere || tokens.find(open + 3, close, ",") == kNowhere) {
        return refuse_launch(rewriter, open);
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
        if (is_triple(tokens, at, "<") && !tokens.is(at - 1, "operator")) {
            rewrite_launch(rewriter, at);
        } else if (lacks_a_chevron(rewriter, at)) {
            refuse_launch(rewriter, at);
        }
    }
}

}  // namespace clinic::toolchain
