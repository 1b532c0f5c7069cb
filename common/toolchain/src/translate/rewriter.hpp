// The state that the translator's passes share, and the passes themselves.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "clinic/toolchain/tokens.hpp"
#include "spaces.hpp"
#include "translate/grammar.hpp"
#include "translate/translate.hpp"

namespace clinic::toolchain {

struct Function {
    Space space = Space::Host;
    Span head;  ///< From the specifiers to the body's brace, or to the semicolon.
    std::string name;
    Index parameters = kNowhere;  ///< The opening parenthesis.
    Index body = kNowhere;        ///< The opening brace.
};

/// A __shared__ variable. Each function or lambda that names it needs a reference of its own.
struct SharedVariable {
    std::string name;
    std::string lookup;  ///< The expression that asks the runtime for it.
    Span visible;
    std::string home;  ///< Its namespace, such as "::a::b::". Empty inside a function.

    std::string binding() const { return " auto& " + name + " = " + lookup + ";"; }
};

/// Edits are attached to tokens, so the text between tokens, and with it every line break, stays.
class Rewriter {
public:
    Rewriter(std::string_view preprocessed, const TranslationOptions& chosen) : tokens(preprocessed), options(chosen) {}

    void insert_before(Index at, std::string_view text) { edits_[at].before += text; }
    void insert_after(Index at, std::string_view text) { edits_[at].after += text; }
    void replace(Index at, std::string text) { edits_[at].replacement = std::move(text); }
    void erase(Span span);
    bool is_replaced(Index at) const;
    std::string edited_text() const;

    bool is_plain() const { return options.rewrites == Rewrites::Plain; }
    Lines lines(Span span) const { return {tokens.place(span.begin), tokens[span.end - 1].line}; }
    std::string text(Index at) const { return std::string(tokens[at].text); }

    /// Reports invalid CUDA, unless it stands in a system header.
    void refuse(Index at, std::string message, std::string advice);
    /// Has a plain translation report `finding` if `statement`, put after token `at`, does not compile.
    void suspect(Index at, std::string_view statement, report::Finding finding);

    const Tokens tokens;
    const TranslationOptions options;
    Translation result;
    std::vector<SharedVariable> shared_variables;
    std::set<std::string> array_types;  ///< The user's typedefs for arrays.
    std::set<std::string> references;   ///< The variables that we have made into references.

private:
    struct Edit {
        std::string before;
        std::optional<std::string> replacement;
        std::string after;
    };
    std::map<Index, Edit> edits_;
};

/// Walks namespaces and classes, and calls the passes below.
void rewrite_declarations(Rewriter& rewriter);
void rewrite_launches(Rewriter& rewriter);
void rewrite_kernel(Rewriter& rewriter, const Function& kernel);
void rewrite_body(Rewriter& rewriter, const Function& function);

/// `declaration` stops before its semicolon. `home` is empty inside a function.
void rewrite_shared(Rewriter& rewriter, Span declaration, const std::string& home);
/// Gives the function or lambda whose head and body these are a reference to each __shared__ variable that it names.
void bind_shared(Rewriter& rewriter, Span head, Index body, Index outer_function);
/// A reference has no namespace, so `space::name` asks the runtime by itself.
void unqualify_shared(Rewriter& rewriter, Index name);
void note_array_types(Rewriter& rewriter);
void rewrite_local_variables(Rewriter& rewriter, Span declaration, bool movable);

}  // namespace clinic::toolchain
