// LLVM's own passes, and its back end for the CPU that is to run the program.
#pragma once

#include <llvm-c/TargetMachine.h>

#include "passes/ir.hpp"

namespace clinic::compiler {

class CodeGenerator {
public:
    /// Throws std::runtime_error, as the other members do, when LLVM fails.
    CodeGenerator(const std::string& triple, bool debuggable);

    /// Turns a module for the GPU into one for this CPU. It keeps the GPU's way of passing structures, so it may
    /// pass only scalars to code that was built for the CPU.
    void retarget(llvm::Module& module) const;
    /// Moves structures into registers, so that expressions can be seen whole.
    void simplify(llvm::Module& module) const;
    void optimise(llvm::Module& module) const;
    void write_object(llvm::Module& module, const std::string& path) const;

private:
    void run(llvm::Module& module, const char* pipeline) const;

    std::string triple_;
    bool debuggable_;
    LLVMTargetMachineRef machine_ = nullptr;
};

}  // namespace clinic::compiler
