// Clang's errors as the learner gets them: a broken rule of CUDA is a finding, and otherwise the first error is shown.
#pragma once

#include <memory>

#include "job.hpp"

namespace clang {
class CompilerInstance;
class DiagnosticConsumer;
}  // namespace clang

namespace clinic::compiler {

std::unique_ptr<clang::DiagnosticConsumer> make_diagnostics(clang::CompilerInstance& instance, Verdict& verdict);

}  // namespace clinic::compiler
