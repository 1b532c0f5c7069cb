#include "front/token_record.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>

#include "clinic/support/words.hpp"
#include "front/syntax_tree.hpp"

namespace clinic::compiler {
namespace {

class TokenRecorder : public clang::PPCallbacks {
public:
    TokenRecorder(clang::Preprocessor& preprocessor, std::string& text) : preprocessor_(preprocessor), text_(text) {}

    void FileChanged(clang::SourceLocation location, FileChangeReason reason, clang::SrcMgr::CharacteristicKind kind,
                     clang::FileID /*previous*/) override {
        // Only entering a file decides, since a pragma or a line marker can call any text a system header.
        if (reason == EnterFile) is_system_.push_back(clang::SrcMgr::isSystem(kind) && is_found_in_system(location));
        if (reason == ExitFile) is_system_.pop_back();
        const clang::PresumedLoc place = preprocessor_.getSourceManager().getPresumedLoc(location);
        if (place.isInvalid()) return;
        const bool is_main = is_system_.size() == 1;
        line_ = place.getLine();
        text_ += fmt::format("{}# {} {}{}\n", text_.empty() ? "" : "\n", line_,
                             support::c_string(as_given(place.getFilename())),
                             reason == ExitFile                ? " 2"
                             : reason == EnterFile && !is_main ? " 1"
                                                               : "");
    }

    void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind /*introducer*/) override {
        if (is_system_.back() || preprocessor_.getCurrentLexer() == nullptr) return;
        // `_Pragma` too is read by a lexer, of its string.
        const std::string_view rest = static_cast<clang::Lexer*>(preprocessor_.getCurrentLexer())->getBufferLocation();
        go_to(location);
        text_ += fmt::format("\n#pragma {}\n", rest.substr(0, rest.find('\n')));
        line_ += 2;
    }

    void add(const clang::Token& token) {
        if (token.isAnnotation() || token.is(clang::tok::eof) || is_system_.empty() || is_system_.back()) return;
        go_to(token.getLocation());
        if (token.is(clang::tok::kw_asm)) asm_offsets_[token.getLocation()] = text_.size();
        text_ += ' ' + preprocessor_.getSpelling(token);
    }

    void mark_as_ptx(clang::SourceLocation keyword) {
        const auto found = asm_offsets_.find(keyword);
        if (found != asm_offsets_.end()) text_.replace(text_.find_first_not_of(" _", found->second), 3, "ptx");
    }

private:
    bool is_found_in_system(clang::SourceLocation location) const {
        const llvm::StringRef file = preprocessor_.getSourceManager().getFilename(location);
        const auto& folders = preprocessor_.getHeaderSearchInfo().getHeaderSearchOpts().UserEntries;
        return !file.starts_with("./") && std::any_of(folders.begin(), folders.end(), [&](const auto& folder) {
            return folder.Group >= clang::frontend::System && file.starts_with(folder.Path);
        });
    }

    void go_to(clang::SourceLocation location) {
        const clang::PresumedLoc place = preprocessor_.getSourceManager().getPresumedLoc(location);
        if (place.isInvalid() || place.getLine() == line_) return;
        if (place.getLine() > line_) {
            text_.append(place.getLine() - line_, '\n');
        } else {
            text_ += fmt::format("\n# {} {}\n", place.getLine(), support::c_string(as_given(place.getFilename())));
        }
        line_ = place.getLine();
    }

    clang::Preprocessor& preprocessor_;
    std::string& text_;
    std::vector<bool> is_system_;  ///< For each file that is open.
    unsigned line_ = 1;
    std::map<clang::SourceLocation, std::size_t> asm_offsets_;
};

class PtxFinder : public clang::ASTConsumer {
public:
    explicit PtxFinder(TokenRecorder& recorder) : recorder_(recorder) {}

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        for (clang::Decl* top : group) {
            if (is_library(*top)) continue;
            for_each_declaration(top, [this](clang::Decl& each) {
                const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&each);
                if (function != nullptr && function->doesThisDeclarationHaveABody()) search(*function, false);
            });
        }
        return true;
    }

    void HandleInterestingDecl(clang::DeclGroupRef /*precompiled*/) override {}

private:
    void search(const clang::FunctionDecl& function, bool is_within_device_code) {
        // No code is made for the host on the device's side.
        const bool is_device_code =
            is_within_device_code || function.getASTContext().getLangOpts().CUDAIsDevice || !runs_on_host(function);
        for_each_statement(function.getBody(), [&](clang::Stmt& statement) {
            const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&statement);
            if (lambda != nullptr) search(*lambda->getCallOperator(), is_device_code);
            if (is_device_code && llvm::isa<clang::GCCAsmStmt>(statement))
                recorder_.mark_as_ptx(statement.getBeginLoc());
            return lambda == nullptr;
        });
    }

    TokenRecorder& recorder_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> record_tokens(clang::Preprocessor& preprocessor, std::string& text) {
    auto recorder = std::make_unique<TokenRecorder>(preprocessor, text);
    preprocessor.setTokenWatcher([recorder = recorder.get()](const clang::Token& token) { recorder->add(token); });
    auto finder = std::make_unique<PtxFinder>(*recorder);
    preprocessor.addPPCallbacks(std::move(recorder));
    return finder;
}

}  // namespace clinic::compiler
