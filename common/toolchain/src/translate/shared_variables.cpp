// __shared__ variables become references to storage that the runtime hands out and watches.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "invalid_cuda.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

/// Takes out of a declaration what a typedef cannot have, and gives back the attributes among it.
std::string strip_storage(Rewriter& rewriter, Span declaration) {
    const Tokens& tokens = rewriter.tokens;
    std::string standard;
    std::string gnu;
    for (Index at = declaration.begin; at < declaration.end; at = tokens.next(at)) {
        if (tokens.is_any(at, "static extern")) rewriter.erase({at, at + 1});
        const Index after = skip_attribute(tokens, at);
        if (after == at || tokens.is_any(at - 1, "struct class union }")) continue;
        (tokens.is_any(at, "alignas [") ? standard : gnu) += tokens.spelling(at, after) + " ";
        rewriter.erase({at, after});
    }
    return standard + gnu;
}

void check_shared(Rewriter& rewriter, const Declarator& variable, bool dynamic) {
    const Tokens& tokens = rewriter.tokens;
    const std::string name = rewriter.text(variable.name);
    // With its semicolon missing, a declaration runs on into the next statement's `=`.
    Index after_sizes = variable.name_end;
    while (tokens.is(after_sizes, "[")) after_sizes = tokens.next(after_sizes);
    if (tokens.is_any(after_sizes, "= {")) {
        rewriter.refuse(variable.name, fmt::format("the __shared__ variable `{}` cannot have an initial value", name),
                        "It belongs to the whole block, and no thread runs its initialiser. Let a thread store the "
                        "value, then call __syncthreads().");
    } else if (!dynamic && tokens.is(variable.name_end, "[") && tokens.is(variable.name_end + 1, "]")) {
        rewriter.refuse(variable.name, fmt::format("the __shared__ array `{}` has no size", name),
                        "Give it a constant size, or declare it `extern __shared__` and pass its bytes as the third "
                        "value between <<< and >>>.");
    }
}

bool is_redeclared(const Rewriter& rewriter, const SharedVariable& variable) {
    return std::any_of(rewriter.shared_variables.begin(), rewriter.shared_variables.end(),
                       [&variable](const SharedVariable& earlier) {
                           return earlier.name == variable.name && earlier.visible.end == variable.visible.end &&
                                  earlier.home == variable.home;
                       });
}

/// C++ lets no `case` or `goto` pass the declaration of a reference.
bool may_be_jumped_over(const Tokens& tokens, Span declaration) {
    const Index block = tokens[declaration.begin].enclosing;
    return tokens.find(declaration.end, tokens[block].partner, "case default") != kNowhere ||
           tokens.uses(block, declaration.begin, "goto");
}

/// Whether a declaration such as `int name` in `span` may hide another variable of that name.
bool may_hide(const Tokens& tokens, Span span, std::string_view name) {
    for (Index at = span.begin; at < span.end; ++at) {
        if (!tokens.is(at, name)) continue;
        const bool pointer = tokens.is_any(at - 1, "* &") && tokens.is(at + 1, "=");
        const Index type = pointer ? at - 2 : at - 1;
        if (tokens.is_name(type) && !tokens.is_any(type, kExpressionKeywords)) return true;
    }
    return false;
}

bool has_c_linkage(const Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
        if (tokens.is(at, "\"C\"") && tokens.is_users(at)) return true;
    }
    return false;
}

/// To nvcc, the `extern` declarations of one name are all one variable. A real one has the compiler compare their
/// types.
void require_one_type(Rewriter& rewriter, Span declaration, Index name, const std::string& type) {
    // clang++ would also object to a difference in linkage.
    if (has_c_linkage(rewriter.tokens)) return;
    const std::string witness = fmt::format(" extern {} __clinic_dynamic_{};", type, rewriter.text(name));
    if (!rewriter.is_plain()) return rewriter.insert_after(declaration.end, witness);
    rewriter.suspect(declaration.end, witness,
                     invalid_cuda(rewriter.tokens.place(name),
                                  fmt::format("the extern __shared__ array `{}` is declared with two different types",
                                              rewriter.text(name)),
                                  "Every kernel, and every instance of a template, must give one name the same type. "
                                  "Declare it as unsigned char, and cast it to the pointer that you need."));
}

}  // namespace

void rewrite_shared(Rewriter& rewriter, Span declaration, const std::string& home) {
    const Tokens& tokens = rewriter.tokens;
    const bool dynamic = tokens.find(declaration.begin, declaration.end, "extern") != kNowhere;
    const std::vector<Declarator> variables = read_declarators(tokens, declaration);
    for (const Declarator& variable : variables) check_shared(rewriter, variable, dynamic);
    rewriter.result.outline.shared_declarations.push_back(rewriter.lines(declaration));
    const std::string attributes = strip_storage(rewriter, declaration);
    // A typedef and plain bytes run no constructor, and neither does a GPU.
    const bool as_variable = rewriter.is_plain() && !dynamic;
    rewriter.insert_before(declaration.begin, as_variable ? "static " : "typedef ");
    if (as_variable) return;

    for (const Declarator& variable : variables) {
        if (variable.name == kNowhere) continue;
        const std::string name = rewriter.text(variable.name);
        const std::string type = fmt::format("__clinic_type_{}", variable.name);
        const std::string storage = "__clinic_shared_" + name;
        const Index block = tokens[declaration.begin].enclosing;
        SharedVariable shared{
            .name = name,
            .lookup = dynamic ? fmt::format("::__clinic::dynamic_shared<{}{}>(\"{}\")", home, type, name)
                              : fmt::format("::__clinic::shared(*({0}{1}*){0}{2}, \"{3}\")", home, type, storage, name),
            .visible = {declaration.end, home.empty() ? tokens[block].partner : tokens.size()},
            .home = home};
        rewriter.replace(variable.name, type);
        if (dynamic && is_redeclared(rewriter, shared)) continue;
        if (dynamic && home.empty()) require_one_type(rewriter, declaration, variable.name, type);
        rewriter.references.insert(name);
        if (!dynamic) {
            rewriter.insert_after(declaration.end, fmt::format(" alignas({0}) {1}static char {2}[sizeof({0})];", type,
                                                               attributes, storage));
        }
        if (home.empty() && may_be_jumped_over(tokens, declaration)) {
            for (Index at = shared.visible.begin; at < shared.visible.end; ++at) {
                if (tokens.uses(at, at + 1, name)) rewriter.replace(at, shared.lookup);
            }
            continue;
        }
        if (home.empty()) rewriter.insert_after(declaration.end, shared.binding());
        rewriter.shared_variables.push_back(std::move(shared));
    }
}

void bind_shared(Rewriter& rewriter, Span head, Index body, Index outer_function) {
    const Tokens& tokens = rewriter.tokens;
    std::set<std::string> bound;
    for (auto variable = rewriter.shared_variables.rbegin(); variable != rewriter.shared_variables.rend(); ++variable) {
        if (body < variable->visible.begin || body > variable->visible.end) continue;
        const Span before{std::max(variable->visible.begin, outer_function), head.begin};
        if (!bound.insert(variable->name).second || !tokens.uses(body, tokens[body].partner, variable->name) ||
            tokens.uses(head.begin, head.end, variable->name) || may_hide(tokens, before, variable->name)) {
            continue;
        }
        // The body moves one scope inwards, so that its own variables may have the same name.
        rewriter.insert_after(body, variable->binding() + " {");
        rewriter.insert_before(tokens[body].partner, "}");
    }
}

void unqualify_shared(Rewriter& rewriter, Index name) {
    const Tokens& tokens = rewriter.tokens;
    Index start = name;
    while (tokens.is(start - 1, "::")) {
        const bool named = tokens.is_name(start - 2) && !tokens.is_any(start - 2, kExpressionKeywords);
        start -= named ? 2 : 1;
    }
    std::string qualifier = tokens.is(start, "::") ? "" : "::";
    for (Index at = start; at < name; ++at) qualifier += tokens[at].text;
    for (const SharedVariable& variable : rewriter.shared_variables) {
        if (!tokens.is(name, variable.name) || !variable.home.ends_with(qualifier)) continue;
        if (tokens.is(start - 1, "using")) {
            // The function has its own reference already.
            rewriter.erase({start - 1, name + 1});
        } else {
            rewriter.erase({start, name});
            rewriter.replace(name, variable.lookup);
        }
    }
}

}  // namespace clinic::toolchain
