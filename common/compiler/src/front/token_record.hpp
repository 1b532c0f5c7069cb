// The user's code as the parser saw it, for a grader's review.
#pragma once

#include <memory>
#include <string>

namespace clang {
class ASTConsumer;
class Preprocessor;
}  // namespace clang

namespace clinic::compiler {

/// Appends to `text` what `clang -E` would print, less the tokens of system headers. The consumer then writes `ptx`
/// over each `asm` that starts a statement of device code, since the checker does see into those.
std::unique_ptr<clang::ASTConsumer> record_tokens(clang::Preprocessor& preprocessor, std::string& text);

}  // namespace clinic::compiler
