// Makes Clang accept what nvcc accepts, by adjusting declarations as they are parsed.
#pragma once

#include <memory>

#include "job.hpp"

namespace clang {
class ASTConsumer;
}

namespace clinic::compiler {

/// Puts a pragma around the source, which shows us each declaration before Clang compares it with earlier ones.
std::string with_leniency(const std::string& source);

/// Sees each declaration once it is complete.
std::unique_ptr<clang::ASTConsumer> make_leniency(Verdict& verdict);

}  // namespace clinic::compiler
