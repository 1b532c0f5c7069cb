// From Clang's IR to an object file whose every access is checked.
#pragma once

#include "job.hpp"
#include "translation.hpp"

namespace clinic::compiler {

/// Once, before any thread starts.
void prepare_llvm();

/// Adds to the verdict what only the IR shows, and writes no object if that is an error.
void make_object(const Translation& translation, const Job& job, Side side, Verdict& verdict);

}  // namespace clinic::compiler
