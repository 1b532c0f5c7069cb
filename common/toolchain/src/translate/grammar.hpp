// Just enough of C++'s grammar to find the names in a declaration, without knowing which names are types.
#pragma once

#include <string_view>
#include <vector>

#include "clinic/toolchain/tokens.hpp"

namespace clinic::toolchain {

inline constexpr std::string_view kSpaceKeywords = "__global__ __device__ __host__ __shared__ __constant__ __managed__";
/// Keywords after which an expression starts.
inline constexpr std::string_view kExpressionKeywords =
    "return else do case goto throw new delete sizeof if while for switch constexpr and or not co_return co_yield";

struct Span {
    Index begin = 0;
    Index end = 0;
};

struct Declarator {
    Span span;
    Index name = kNowhere;        ///< The last part of a qualified name; `operator` for an operator.
    Index name_begin = kNowhere;  ///< Where the name starts, or where one would go.
    Index name_end = kNowhere;
    bool parenthesised = false;  ///< As in `int (*name)[4]`.
    bool initialised = false;
};

/// The token after the attribute that starts at `at`, or `at` itself when none does.
Index skip_attribute(const Tokens& tokens, Index at);
/// The token after the template arguments that open at `at`, or kNowhere when it is a comparison.
Index skip_template_arguments(const Tokens& tokens, Index at);
/// The token after a declaration's type and the keywords around it.
Index skip_specifiers(const Tokens& tokens, Index at);
/// Splits at the commas that are outside brackets and template arguments.
std::vector<Span> split_at_commas(const Tokens& tokens, Span list);
Declarator read_declarator(const Tokens& tokens, Span span);
/// The declarators of the declaration in `span`, which stops before its semicolon.
std::vector<Declarator> read_declarators(const Tokens& tokens, Span span);

/// The brace that opens the body, if a lambda starts at `at`. Else kNowhere.
Index lambda_body(const Tokens& tokens, Index at);
/// Whether `at` closes the head of an `if`, `for`, `while` or `switch`.
bool ends_condition(const Tokens& tokens, Index at);
/// The `<` that matches the `>` at `at`, or kNowhere.
Index template_opening(const Tokens& tokens, Index at);
bool ends_operand(const Tokens& tokens, Index at);
/// Where the name starts whose subscripts, calls and members end just before `end`, or kNowhere.
Index postfix_start(const Tokens& tokens, Index end);

}  // namespace clinic::toolchain
