#include "front/respelling.hpp"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <map>
#include <span>

#include "clinic/support/words.hpp"
#include "job.hpp"

namespace clinic::compiler {
namespace {

/// The tokens of `text`, before any macro is expanded. Chevrons come as `<<` and `<`, as in plain C++.
std::vector<std::string_view> raw_tokens(const std::string& text) {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
    language.LineComment = language.RawStringLiterals = true;
    clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
    std::vector<std::string_view> tokens;
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
        tokens.emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
    }
    return tokens;
}

/// How many tokens from `at` on make three of this chevron, or 0.
std::size_t triple_at(const std::vector<std::string_view>& tokens, std::size_t at, char chevron) {
    std::size_t chevrons = 0;
    std::size_t end = at;
    while (chevrons < 3 && end < tokens.size() && tokens[end].find_first_not_of(chevron) == std::string_view::npos) {
        chevrons += tokens[end++].size();
    }
    return chevrons == 3 ? end - at : 0;
}

/// Programs also name variables `texture`, and compare them.
bool starts_texture_type(const std::vector<std::string_view>& tokens, std::size_t at) {
    if (tokens[at] != "texture" || at + 3 >= tokens.size() || tokens[at + 1] != "<") return false;
    const std::string_view before = at > 0 ? tokens[at - 1] : ";";
    if (support::is_listed(before, "struct class :: . ->")) return false;
    const bool starts_line = at == 0 || std::count(before.end(), tokens[at].begin(), '\n') != 0;
    return support::is_listed(tokens[at + 2], "float int unsigned signed short char") ||
           support::is_listed(before, "; } static extern typedef const") ||
           (starts_line && !support::is_listed(before, "( , && ||"));
}

/// Text to put before an offset.
using Insertions = std::multimap<std::size_t, const char*, std::greater<>>;

/// A register such as `%laneid`, where Clang would take the letter for a modifier, as in `%w0`.
bool starts_register(std::string_view text) {
    return text.size() > 2 && text[0] == '%' && support::is_name_character(text[1]) && !support::is_digit(text[1]) &&
           !support::is_digit(text[2]) && text[2] != '[';
}

/// In an `asm` with operands, nvcc needs neither a doubled `%` before a register nor a comma between two operands.
void respell_asm(std::span<const std::string_view> tokens, const char* text, Insertions& insertions) {
    std::vector<const char*> registers;
    bool has_operands = false;
    int depth = 0;
    for (std::size_t at = 1; at < tokens.size() && tokens[at] != ";"; ++at) {
        const std::string_view token = tokens[at];
        if (token == "(") ++depth;
        if (token == ")" && --depth == 0) break;
        if (depth == 1 && token.starts_with(':')) has_operands = true;
        if (depth != 1 || !token.ends_with('"')) continue;
        if (has_operands && tokens[at - 1] == ")") insertions.emplace(token.data() - text, ",");
        for (std::size_t each = 0; !has_operands && each < token.size(); ++each) {
            if (starts_register(token.substr(each))) registers.push_back(&token[each]);
            if (token.substr(each).starts_with("%%")) ++each;
        }
    }
    if (!has_operands) return;
    for (const char* percent : registers) insertions.emplace(percent - text, "%");
}

class IncludeRespeller : public clang::PPCallbacks {
public:
    IncludeRespeller(clang::Preprocessor& preprocessor, std::set<std::string>& files)
        : preprocessor_(preprocessor), files_(files) {}

    void InclusionDirective(clang::SourceLocation, const clang::Token&, llvm::StringRef, bool, clang::CharSourceRange,
                            clang::OptionalFileEntryRef file, llvm::StringRef, llvm::StringRef, const clang::Module*,
                            bool, clang::SrcMgr::CharacteristicKind kind) override {
        if (!file || clang::SrcMgr::isSystem(kind) || !seen_.insert(&file->getFileEntry()).second) return;
        files_.insert(as_given(file->getName()));
        clang::SourceManager& sources = preprocessor_.getSourceManager();
        const auto buffer =
            preprocessor_.getLangOpts().CUDA ? sources.getMemoryBufferForFileOrNone(*file) : std::nullopt;
        if (!buffer) return;
        const std::string text = respelled(buffer->getBuffer().str());
        if (text != buffer->getBuffer())
            sources.overrideFileContents(*file, llvm::MemoryBuffer::getMemBufferCopy(text));
    }

private:
    clang::Preprocessor& preprocessor_;
    std::set<std::string>& files_;
    std::set<const clang::FileEntry*> seen_;
};

}  // namespace

std::string respelled(std::string text) {
    const std::vector<std::string_view> tokens = raw_tokens(text);
    Insertions insertions;
    bool is_in_launch = false;
    int depth = 0;
    bool starts_argument = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (starts_texture_type(tokens, at)) insertions.emplace(tokens[at].data() - text.data(), "__cuda_");
        if (support::is_listed(tokens[at], "asm __asm __asm__"))
            respell_asm(std::span(tokens).subspan(at), text.data(), insertions);
        if (tokens[at] == ";") is_in_launch = false;
        if (is_in_launch && starts_argument && tokens[at] == "{")
            insertions.emplace(tokens[at].data() - text.data(), "dim3");
        depth += support::is_listed(tokens[at], "( [ {") ? 1 : support::is_listed(tokens[at], ") ] }") ? -1 : 0;
        starts_argument = tokens[at] == "," && depth == 0;
        const char chevron = is_in_launch ? '>' : '<';
        const std::size_t count = triple_at(tokens, at, chevron);
        if (count == 0 || at == 0 || at + count == tokens.size() || tokens[at - 1] == "operator") continue;
        if (is_in_launch && tokens[at + count] != "(") continue;
        const auto begin = text.begin() + (tokens[at].data() - text.data());
        const auto end = text.begin() + (tokens[at + count - 1].end() - text.data());
        std::stable_partition(begin, end, [&](char character) { return character == chevron; });
        is_in_launch = !is_in_launch;
        starts_argument = true;
        depth = 0;
        at += count - 1;
    }
    for (const auto& [offset, inserted] : insertions) text.insert(offset, inserted);
    return text;
}

void respell_includes(clang::Preprocessor& preprocessor, std::set<std::string>& files) {
    preprocessor.addPPCallbacks(std::make_unique<IncludeRespeller>(preprocessor, files));
}

}  // namespace clinic::compiler
