// Local arrays of device code become references to storage that the runtime hands out and watches. So does any other
// local variable that seems to be read before it has a value.
#include <fmt/core.h>

#include "invalid_cuda.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

/// Whether the first mention after the declaration is one such as `sum += x`, `best = max(best, x)` or `x > best`.
/// The run decides whether it is a fault. Watching every variable would be slow, and would blame a lane that hands an
/// unset value to a shuffle.
bool seems_read_first(const Tokens& tokens, Span declaration, Index declared) {
    const std::string_view name = tokens[declared].text;
    const Index end = tokens[tokens[declared].enclosing].partner;
    Index at = declared + 1;
    while (at < end && !tokens.uses(at, at + 1, name)) ++at;
    if (at == end || at < declaration.end || tokens.is(at - 1, "*")) return false;
    Index after = at + 1;
    while (tokens.is_any(after, ". [")) after = tokens.is(after, ".") ? after + 2 : tokens.next(after);
    if (tokens.is(after, "=")) return tokens.uses(after, tokens.find(after, end, "; , )"), name);
    return tokens.is_any(after, "+= -= *= /= |= &= ^= ++ -- < > <= >=") || tokens.is_any(at - 1, "++ -- < > <= >=");
}

void watch(Rewriter& rewriter, Span declaration, Span specifiers, const Declarator& variable) {
    const Tokens& tokens = rewriter.tokens;
    const std::string name = rewriter.text(variable.name);
    const bool is_used_further_on = tokens.uses(variable.span.end, declaration.end, name);
    if (tokens.uses(variable.name_end, variable.span.end, name) ||
        (is_used_further_on && tokens.find(specifiers.begin, specifiers.end, "{") != kNowhere)) {
        return;
    }
    const std::string binding = fmt::format(
        " ::__clinic::LocalArray<decltype(__clinic_local_{0})> __clinic_guard_{0}(__clinic_local_{0}, \"{0}\", {1});"
        " auto& {0} = __clinic_guard_{0}.get();",
        name, variable.initialised);
    rewriter.replace(variable.name, "__clinic_local_" + name);
    rewriter.references.insert(name);
    if (is_used_further_on) {
        // `float a[4], *p = a;` is cut in two at its comma.
        rewriter.replace(variable.span.end,
                         ";" + binding + " " + tokens.spelling(specifiers.begin, specifiers.end) + " ");
    } else {
        rewriter.insert_after(declaration.end, binding);
    }
}

}  // namespace

void note_array_types(Rewriter& rewriter) {
    const Tokens& tokens = rewriter.tokens;
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_any(at, "typedef using") || !tokens.is_users(at)) continue;
        const Index end = tokens.find(at, tokens.size(), ";");
        if (!tokens.is(end - 1, "]")) continue;
        const Index name = tokens.is(at, "using") ? at + 1 : tokens.find(at, end, "[") - 1;
        if (tokens.is_name(name)) rewriter.array_types.insert(rewriter.text(name));
    }
}

void rewrite_local_variables(Rewriter& rewriter, Span declaration, bool movable) {
    const Tokens& tokens = rewriter.tokens;
    const Span specifiers{declaration.begin, skip_specifiers(tokens, declaration.begin)};
    if (specifiers.end == specifiers.begin || tokens.is_any(declaration.begin, kExpressionKeywords) ||
        tokens.find(declaration.begin, declaration.end, "static extern typedef using thread_local __shared__") !=
            kNowhere) {
        return;
    }
    movable = movable && rewriter.options.rewrites == Rewrites::All &&
              tokens.find(declaration.begin, declaration.end, "const constexpr") == kNowhere;
    for (const Declarator& variable : read_declarators(tokens, declaration)) {
        if (variable.name == kNowhere) return;
        if (variable.parenthesised || variable.name != variable.name_begin) continue;
        const bool has_size = tokens.is(variable.name_end, "[");
        const std::string name = rewriter.text(variable.name);
        // An expression such as `a * b[1];` has the shape of a declaration, and passes this test too.
        if (has_size)
            rewriter.suspect(
                declaration.end, fmt::format("static_assert(sizeof({}) + 1, \"\");", name),
                invalid_cuda(tokens.place(variable.name),
                             fmt::format("the size of the array `{}` is not known until the program runs", name),
                             "In device code an array's size must be a constant. Use the largest size that can "
                             "occur, a template parameter, or memory from cudaMalloc."));
        const bool is_value = variable.name == variable.span.begin;
        const bool is_array =
            has_size || (is_value && rewriter.array_types.contains(rewriter.text(specifiers.end - 1)));
        const bool is_bare = is_value && variable.name_end == variable.span.end;
        if (movable && (is_array || (is_bare && seems_read_first(tokens, declaration, variable.name)))) {
            watch(rewriter, declaration, specifiers, variable);
        }
    }
}

}  // namespace clinic::toolchain
