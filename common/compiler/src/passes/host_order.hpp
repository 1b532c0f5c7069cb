// What tells the runtime of the order among the host's threads, and of a file's default stream.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

/// Puts a release before, and an acquire after, each thing through which host threads can wait for each other.
void hook_host_meetings(llvm::Module& module);
/// In a file built with `--default-stream per-thread`, says so around each runtime call.
void mark_per_thread_calls(llvm::Module& module);
/// Whether it only gives a compare-and-swap loop its first guess, and so may meet atomics.
bool seeds_compare_and_swap(const llvm::Instruction& load);

}  // namespace clinic::compiler
