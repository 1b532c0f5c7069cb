// The passes that only device code goes through, in the order in which passes.cpp runs them.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

// kernels.cpp

struct KernelDefinition {
    llvm::Function* entry = nullptr;
    llvm::GlobalVariable* table = nullptr;  ///< An abi::Kernel, once `describe_kernels` has filled it in.
    std::string name;
    std::uint64_t max_threads = 0;
    std::vector<abi::Parameter> parameters;
    std::vector<llvm::WeakVH> arguments;  ///< The value of each parameter in `entry`.
};

/// Makes each kernel a function of a list of pointers to its arguments. A kernel's address becomes its table's.
std::vector<KernelDefinition> give_kernels_entries(llvm::Module& module);
void keep_only_what_kernels_use(llvm::Module& module, const std::vector<KernelDefinition>& kernels);
/// Refuses a kernel that has too much shared memory.
void describe_kernels(Tables& tables, std::vector<KernelDefinition>& kernels, Verdict& verdict);

// written_memory.cpp

/// Clears `may_be_written` for each pointer through which the kernel only reads. It clears none if any write of these
/// functions, which are all that the kernel can reach, has a target that cannot be traced.
void find_written_parameters(KernelDefinition& kernel, const llvm::SmallPtrSetImpl<llvm::Function*>& functions);

// globals.cpp

/// Moves variables out of the GPU's address spaces, and makes threadIdx and its kin the runtime's.
void lower_globals(llvm::Module& module);
bool is_builtin_variable(const llvm::Value& value);
bool is_shared_variable(const llvm::Value& value);
/// Asks the runtime for the running block's copy of each shared variable.
void place_shared_variables(Tables& tables, llvm::Function& function, bool debuggable);
/// Announces kernels and variables to the runtime, and gives the device's symbols their suffix.
void register_device_side(Tables& tables, const std::vector<KernelDefinition>& kernels);
/// The tables have their names by now, so only the lines are still needed.
void drop_variable_descriptions(llvm::Module& module);

// ../ptx/statements.cpp

/// An instruction that we do not know becomes the end of the run, as `unsupported`.
void lower_inline_ptx(llvm::Function& function);

// calls.cpp

/// Makes the copy of a structure that is passed by value an instruction, which gets a hook like any other.
void copy_structure_arguments(llvm::Function& function);
/// Replaces what only a GPU can carry out with calls of the runtime.
void lower_calls(llvm::Function& function);
/// Whether the function is the runtime's or the C library's, and so was built for the CPU.
bool is_native(const llvm::Function& function);

// arithmetic.cpp

/// Gives division, shifts, casts and overflow the results that they have on a GPU.
void lower_arithmetic(llvm::Function& function);
/// For `clinic.quotient(result, divisor is zero)`, which stands until `instrument` gives the result its label.
bool is_quotient(const llvm::CallBase& call);
/// Fuses multiplications with additions, and gives a NaN the GPU's bits.
void finish_arithmetic(llvm::Function& function);

// locals.cpp

/// A local variable that stays out of the runtime's sight has a twin, with a label for each `granule` bytes of it.
struct Twin {
    llvm::AllocaInst* labels = nullptr;
    std::uint64_t granule = 0;
};
using Twins = llvm::DenseMap<const llvm::Value*, Twin>;

/// A local whose every use is provably inside it and within its life gets a twin. The runtime holds the others.
Twins place_locals(Tables& tables, llvm::Function& function);

// instrumentation.cpp

/// Puts a hook before each access, and makes each value carry its label.
void instrument(Tables& tables, llvm::Function& function, const Twins& twins);

// counting.cpp

/// Runs before inlining, after which a library's branches stand at the user's lines too.
void mark_users_branches(llvm::Function& function);
/// Announces each marked branch with the loops and calls around it, and each block's floating-point operations.
void add_counting_hooks(llvm::Module& module);

}  // namespace clinic::compiler
