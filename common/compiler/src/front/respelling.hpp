// The two spellings that nvcc accepts and Clang's parser does not: `<< <` in a launch, and texture references.
// No line moves, and nothing here decides what is checked.
#pragma once

#include <set>
#include <string>

namespace clang {
class Preprocessor;
}

namespace clinic::compiler {

std::string respelled(std::string text);

/// Respells each of the user's headers just before it is read, and adds its name to `files`.
void respell_includes(clang::Preprocessor& preprocessor, std::set<std::string>& files);

}  // namespace clinic::compiler
