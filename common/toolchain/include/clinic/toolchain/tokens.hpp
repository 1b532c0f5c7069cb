// The preprocessor's output as tokens, each with its place in the user's source.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/place.hpp"

namespace clinic::toolchain {

using Index = std::size_t;
/// Far beyond any token, and still so after a small addition.
inline constexpr Index kNowhere = ~Index{0} / 2;

enum class TokenKind { Name, Literal, Punctuation };

/// `<` and `>` are always tokens of their own, since they may close templates or form chevrons.
struct Token {
    std::string_view text;
    TokenKind kind = TokenKind::Punctuation;
    int line = 0;
    std::size_t file = 0;
    Index partner = kNowhere;    ///< The other half of a bracket.
    Index enclosing = kNowhere;  ///< The innermost open bracket around this token.
};

struct SourceFile {
    std::string name;
    bool system = false;
};

/// Where the string or character literal that opens at `quote` ends. A raw string needs `raw`.
std::size_t end_of_literal(std::string_view text, std::size_t quote, bool raw);
/// Where the name or number that starts at `start` ends.
std::size_t end_of_word(std::string_view text, std::size_t start);
bool is_raw_prefix(std::string_view word);

/// System headers that use no CUDA keyword yield no tokens. An index out of range gives an empty token.
class Tokens {
public:
    explicit Tokens(std::string_view source);

    std::string_view source() const { return source_; }
    Index size() const { return tokens_.size(); }
    const Token& operator[](Index at) const { return at < tokens_.size() ? tokens_[at] : nothing_; }
    const std::vector<SourceFile>& files() const { return files_; }
    /// Pragmas that only nvcc understands.
    const std::vector<std::string_view>& cuda_pragmas() const { return cuda_pragmas_; }
    bool balanced() const { return balanced_; }

    bool is(Index at, std::string_view text) const { return (*this)[at].text == text; }
    bool is_any(Index at, std::string_view list) const;
    bool is_name(Index at) const { return (*this)[at].kind == TokenKind::Name; }
    bool is_users(Index at) const { return !files_[(*this)[at].file].system; }
    report::Place place(Index at) const { return {files_[(*this)[at].file].name, (*this)[at].line}; }

    /// The token after this one, or after the whole group if this one opens a bracket.
    Index next(Index at) const;
    /// The first of `list` in [begin, end) outside brackets, or kNowhere.
    Index find(Index begin, Index end, std::string_view list) const;
    /// Whether [begin, end) uses `name` at any depth, other than as a member or after `::`.
    bool uses(Index begin, Index end, std::string_view name) const;
    /// The tokens of [begin, end) on one line.
    std::string spelling(Index begin, Index end) const;

private:
    std::size_t read_directive(std::size_t start);
    std::size_t read_token(std::size_t start);
    void pair_brackets();

    std::string_view source_;
    std::vector<Token> tokens_;
    std::vector<SourceFile> files_{SourceFile{}};
    std::vector<std::string_view> cuda_pragmas_;
    Token nothing_;
    std::size_t file_ = 0;
    int line_ = 1;
    bool balanced_ = true;
};

}  // namespace clinic::toolchain
