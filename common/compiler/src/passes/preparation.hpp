// The first and the last things that are done to either side.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

/// What a library's code does is then placed at the user's line that called it.
void forget_library_lines(llvm::Module& module, const std::vector<std::string>& system_folders);

/// Removes all that would let the optimiser take the program to be correct.
void forget_assumptions(llvm::Module& module);

/// A call that nvcc only warns about gets a note now, and is an error if it is reached.
void replace_wrong_side_calls(llvm::Module& module, Side side, Verdict& verdict);

/// Which of the user's variables must stay readable through the debug information.
enum class Visible { None, Pointers, All };

/// Keeps scalar variables in registers. On the device it takes only those that are always set before they are read,
/// and only used while they exist.
void promote_variables(llvm::Function& function, Side side, Visible visible);

/// Whether one of `uses` can be reached after the variable's life has ended.
bool may_outlive(llvm::AllocaInst& variable, const llvm::SmallPtrSetImpl<llvm::Instruction*>& uses);

void drop_unused_definitions(llvm::Module& module);

/// Gives functions the frames, sections and visibility that the runtime relies on.
void finish_functions(llvm::Module& module, Side side);

}  // namespace clinic::compiler
