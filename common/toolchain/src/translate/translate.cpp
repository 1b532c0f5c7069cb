#include "translate/translate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/words.hpp"
#include "invalid_cuda.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

std::optional<report::Problem> nesting_problem(const Tokens& tokens) {
    std::vector<int> depths(tokens.size());
    for (Index at = 0; at < tokens.size(); ++at) {
        if (tokens[at].enclosing != kNowhere) depths[at] = depths[tokens[at].enclosing] + 1;
        if (depths[at] > kMaxNesting) {
            return report::Problem{tokens.place(at), fmt::format("brackets are nested more than {} deep", kMaxNesting),
                                   "Split the expression, or move inner blocks into functions."};
        }
    }
    return std::nullopt;
}

/// No pass needs these keywords any longer, and C++ does not know them.
void erase_keywords(Rewriter& rewriter) {
    const Tokens& tokens = rewriter.tokens;
    for (Index at = 0; at < tokens.size(); ++at) {
        if (!tokens[at].text.starts_with("__") || rewriter.is_replaced(at)) continue;
        // GCC's own headers write __attribute__((__noinline__)).
        const bool in_attribute = tokens.is_any(tokens[at].enclosing - 2, "__attribute__ __attribute") ||
                                  tokens.is(tokens[at].enclosing, "[");
        if (tokens.is(at, "__launch_bounds__")) {
            rewriter.erase({at, tokens.next(at + 1)});
        } else if (tokens.is_any(at, kSpaceKeywords) || tokens.is(at, "__grid_constant__") ||
                   (tokens.is(at, "__noinline__") && !in_attribute)) {
            rewriter.erase({at, at + 1});
        }
    }
}

std::vector<std::string> files_outside_the_system(const Tokens& tokens) {
    std::vector<std::string> names;
    for (const SourceFile& file : tokens.files()) {
        if (!file.system && !file.name.empty()) names.push_back(file.name);
    }
    return names;
}

}  // namespace

bool any_holds(const std::vector<Lines>& ranges, const report::Place& place) {
    return std::any_of(ranges.begin(), ranges.end(), [&place](const Lines& lines) { return lines.holds(place); });
}

std::vector<std::string> users_files(std::string_view preprocessed) {
    return files_outside_the_system(Tokens(preprocessed));
}

std::optional<report::Finding> as_invalid_cuda(const report::Problem& error, const Translation& plain) {
    const auto number = static_cast<std::size_t>(error.place.line);
    if (error.place.file == kSuspicionFile && number >= 1 && number <= plain.suspicions.size()) {
        return plain.suspicions[number - 1];
    }
    const std::string& said = error.message;
    if (any_holds(plain.outline.shared_declarations, error.place) &&
        (support::contains(said, "constant") || support::contains(said, "variable length") ||
         support::contains(said, "variably modified"))) {
        return invalid_cuda(error.place, "the size of this __shared__ array is not known until the program runs",
                            "Its size must be a constant, and blockDim and parameters are not. Use a constant, or "
                            "declare it `extern __shared__` with [] and pass its bytes as the third value between "
                            "<<< and >>>.");
    }
    if (any_holds(plain.outline.builtin_assignments, error.place) &&
        (support::contains(said, "read-only") || support::contains(said, "const"))) {
        return invalid_cuda(error.place, "threadIdx, blockIdx, blockDim and gridDim can only be read",
                            "The launch sets them. Copy the value into a variable of your own, and change that.");
    }
    return std::nullopt;
}

Translation translate(std::string_view preprocessed, const TranslationOptions& options) {
    Rewriter rewriter(preprocessed, options);
    rewriter.result.outline.user_files = files_outside_the_system(rewriter.tokens);
    rewriter.result.problem = nesting_problem(rewriter.tokens);
    if (rewriter.result.problem) return std::move(rewriter.result);

    // With a bracket missing there are no declarations to find, and the compiler will say where.
    if (rewriter.tokens.balanced()) rewrite_declarations(rewriter);
    rewrite_launches(rewriter);
    erase_keywords(rewriter);
    rewriter.result.text = rewriter.edited_text();
    return std::move(rewriter.result);
}

}  // namespace clinic::toolchain
