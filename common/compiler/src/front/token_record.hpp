// The user's code as the parser saw it, for a grader's review.
#pragma once

#include <string>

namespace clang {
class Preprocessor;
}

namespace clinic::compiler {

/// Appends to `text` what `clang -E` would print, less the tokens of system headers.
void record_tokens(clang::Preprocessor& preprocessor, std::string& text);

}  // namespace clinic::compiler
