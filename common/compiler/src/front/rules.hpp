// Refuses what nvcc refuses and Clang accepts.
#pragma once

#include <memory>

#include "job.hpp"

namespace clang {
class ASTConsumer;
}

namespace clinic::compiler {

std::unique_ptr<clang::ASTConsumer> make_rules(Verdict& verdict);

}  // namespace clinic::compiler
