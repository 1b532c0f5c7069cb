// The host's side: its launches, its calls of the C library, and its accesses to memory that the checks watch.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

/// Tells the runtime which kernel or device variable each of the host's names stands for.
void register_host_side(Tables& tables);

/// Sends the calls whose accesses the checks must see to the runtime's versions.
void redirect_library_calls(llvm::Module& module);

void instrument_host(llvm::Function& function);

}  // namespace clinic::compiler
