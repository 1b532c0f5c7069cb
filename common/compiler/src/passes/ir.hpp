// What all passes do with IR: call the runtime, and build the tables that it reads.
#pragma once

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <map>
#include <vector>

#include "clinic/compiler/abi.hpp"
#include "job.hpp"

namespace clinic::compiler {

using Builder = llvm::IRBuilder<>;
using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

/// Device code has symbols of its own, since a function of both sides has one name in both.
inline constexpr const char* kDeviceSuffix = ".device";

/// A copy of the list, which a pass may then change.
std::vector<llvm::Function*> definitions(llvm::Module& module);

/// Likewise.
template <class Kind = llvm::Instruction>
std::vector<Kind*> instructions_of(llvm::Function& function) {
    std::vector<Kind*> found;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (auto* wanted = dyn_cast<Kind>(&instruction)) found.push_back(wanted);
    }
    return found;
}

/// Only the user's own functions keep their debug information.
inline bool is_users(const llvm::Function& function) { return function.getSubprogram() != nullptr; }

/// Empty for an indirect call.
llvm::StringRef callee_name(const llvm::CallBase& call);

report::Place place_of(const llvm::Instruction& instruction);

/// Memory that is the compiler's own, and so needs no check. The mark goes on an alloca, or on a load of a pointer.
void mark_trusted(llvm::Instruction& pointer);
bool is_marked_trusted(const llvm::Value& pointer);

llvm::AllocaInst* new_local(llvm::Function& function, llvm::Type* type);

/// `result` is null for a function that gives none.
llvm::CallInst* call_runtime(Builder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                             llvm::Type* result = nullptr);

/// What a guarded call may do, as far as the optimiser needs to know.
enum class Effect { Reports, Reads, Any };

/// Calls the runtime only if `guard` is not zero, and otherwise gives zero. It stays one instruction until the
/// optimiser has settled most guards, which keeps compiling quick.
llvm::Value* call_runtime_if(Builder& builder, llvm::Value* guard, Effect effect, llvm::StringRef name,
                             llvm::ArrayRef<llvm::Value*> arguments, llvm::Type* result = nullptr);
bool is_guarded_call(const llvm::CallBase& call);
void expand_guarded_calls(llvm::Module& module);

/// Replaces the instruction with the end of the run, as `unsupported`.
void replace_with_unsupported(llvm::Instruction& instruction, llvm::StringRef feature);

/// Makes the structures of abi.hpp.
class Tables {
public:
    explicit Tables(llvm::Module& module) : module_(module) {}

    llvm::Module& module() const { return module_; }
    llvm::Constant* number(std::uint64_t value) const;
    /// Null for empty text.
    llvm::Constant* text(llvm::StringRef text);
    llvm::GlobalVariable* table(llvm::ArrayRef<llvm::Constant*> members) const;

    /// `description` supplies the numbers.
    llvm::GlobalVariable* site(const abi::Site& description, llvm::StringRef variable, llvm::StringRef type,
                               const report::Place& place);
    /// `source` and `address` may be null. An existing table of the same variable is used again.
    llvm::GlobalVariable* variable(llvm::Value& storage, abi::Storage kind, llvm::Type* type,
                                   const llvm::DIVariable* source, llvm::Constant* address = nullptr);

    /// The end of a function that runs before any of the program's own.
    Builder& before_main();

private:
    llvm::Module& module_;
    llvm::StringMap<llvm::Constant*> texts_;
    std::map<const llvm::GlobalVariable*, llvm::GlobalVariable*> variables_;
    std::optional<Builder> before_main_;
};

}  // namespace clinic::compiler
