// Checks an index against its array's declared length. That sees what addresses cannot: an array inside a structure,
// one row of a table, and the host's arrays.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

/// Before inlining, which could turn any row into the first one.
void mark_subscripts(llvm::Function& function);

/// Only where memory is touched, since working out an address past the end does no harm.
void check_subscripts(Tables& tables, llvm::Function& function, Side side);

}  // namespace clinic::compiler
