// Runs Clang on one side of a source.
#pragma once

#include "job.hpp"
#include "translation.hpp"

namespace llvm {
class LLVMContext;
}

namespace clinic::compiler {

/// Throws std::runtime_error when Clang does not understand the job's command.
Translation translate(const Job& job, Side side, llvm::LLVMContext& context, Verdict& verdict);

void precompile(const Job& job, Side side, Verdict& verdict);

}  // namespace clinic::compiler
