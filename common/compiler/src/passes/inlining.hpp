// Inlines small functions before any hook goes in. That deletes no access, and it shows that most variables whose
// address is passed to a helper are used soundly and can stay in registers.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

void inline_calls(llvm::Module& module, Side side, bool debuggable);

/// A library's function from numbers to a number. It needs no hooks, and its own branches are no use of a value.
bool is_pure(const llvm::Function& function);

/// The same for a call, which may also be of an intrinsic or of the C library's or the runtime's mathematics.
bool is_pure_call(const llvm::CallBase& call);

/// Whether the program learns anything from this value.
bool is_looked_at(const llvm::Value& value);

}  // namespace clinic::compiler
