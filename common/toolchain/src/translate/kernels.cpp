// A kernel gets a prologue: called by a launch it queues itself, and called by the runtime it runs its body.
#include <fmt/core.h>

#include "invalid_cuda.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

struct ParameterLists {
    std::string types;   ///< "decltype(a), decltype(b)"
    std::string values;  ///< ", a, b"
};

ParameterLists list_parameters(Rewriter& rewriter, Index open) {
    const Tokens& tokens = rewriter.tokens;
    ParameterLists lists;
    if (tokens.is(open + 1, "void") && tokens.is(open + 2, ")")) return lists;
    for (const Span parameter : split_at_commas(tokens, {open + 1, tokens[open].partner})) {
        const Declarator declarator =
            read_declarator(tokens, {skip_specifiers(tokens, parameter.begin), parameter.end});
        std::string name = rewriter.text(declarator.name);
        if (name.empty()) {
            name = fmt::format("__clinic_parameter_{}", parameter.begin);
            rewriter.insert_before(declarator.name_begin, " " + name);
        }
        const char* pack = tokens.is(declarator.name_begin - 1, "...") ? "..." : "";
        lists.types += fmt::format("{}decltype({}){}", lists.types.empty() ? "" : ", ", name, pack);
        lists.values += fmt::format(", {}{}", name, pack);
    }
    return lists;
}

std::string max_threads(const Tokens& tokens, Span head) {
    const Index open = tokens.find(head.begin, head.end, "__launch_bounds__") + 1;
    if (!tokens.is(open, "(")) return "0";
    const std::vector<Span> bounds = split_at_commas(tokens, {open + 1, tokens[open].partner});
    return bounds.empty() ? "0" : "(" + tokens.spelling(bounds.front().begin, bounds.front().end) + ")";
}

}  // namespace

void rewrite_kernel(Rewriter& rewriter, const Function& kernel) {
    const Tokens& tokens = rewriter.tokens;
    rewriter.suspect(
        kernel.body, "if (false) return void();",
        invalid_cuda(tokens.place(kernel.parameters),
                     fmt::format("the kernel `{}` returns a value, but a kernel must return void", kernel.name),
                     "Many threads run a kernel after the launch has returned, so nobody could receive the "
                     "value. Store results through a pointer to device memory."));
    if (rewriter.is_plain()) return;
    const ParameterLists parameters = list_parameters(rewriter, kernel.parameters);
    rewriter.insert_after(kernel.body,
                          fmt::format(" static ::__clinic::KernelFacts __clinic_facts = {{1, 0, 1, 1, 0}};"
                                      " if (!__clinic_runs_kernel_body)"
                                      " return ::__clinic::Kernel<{}>::queue(&__clinic_facts, {}{});",
                                      parameters.types, max_threads(tokens, kernel.head), parameters.values));
}

}  // namespace clinic::toolchain
