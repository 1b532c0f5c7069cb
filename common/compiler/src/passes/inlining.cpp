#include "passes/inlining.hpp"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "device_library.hpp"
#include "passes/preparation.hpp"

namespace clinic::compiler {
namespace {

// Sizes are in instructions.
constexpr unsigned kSmallFunction = 40;
constexpr unsigned kLargestInlined = 500;
constexpr unsigned kLargestCaller = 12000;
constexpr const char* kPureMark = "clinic-pure";

bool takes_and_gives_numbers(const llvm::FunctionType& type) {
    const auto is_number = [](const llvm::Type* each) { return each->isIntegerTy() || each->isFloatingPointTy(); };
    return is_number(type.getReturnType()) && llvm::all_of(type.params(), is_number);
}

bool is_own_local(const llvm::Value* pointer) { return isa<llvm::AllocaInst>(pointer->stripInBoundsConstantOffsets()); }

bool only_computes(const llvm::Instruction& instruction) {
    if (const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction)) return is_own_local(pointer);
    if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&instruction))
        return is_own_local(copy->getRawDest()) && is_own_local(copy->getRawSource());
    if (const auto* call = dyn_cast<llvm::CallBase>(&instruction))
        return call->isLifetimeStartOrEnd() || is_pure_call(*call);
    return !instruction.mayReadOrWriteMemory();
}

class Inliner {
public:
    Inliner(Side side, bool debuggable) : side_(side), debuggable_(debuggable) {}

    /// Callees come first, so that each is as small as it will get.
    void finish(llvm::Function& function) {
        if (function.isDeclaration() || !sizes_.try_emplace(&function).second) return;
        std::vector<llvm::CallBase*> calls = instructions_of<llvm::CallBase>(function);
        unsigned size = function.getInstructionCount();
        bool has_inlined = false;
        while (!calls.empty()) {
            llvm::CallBase& call = *calls.back();
            calls.pop_back();
            llvm::Function* callee = call.getCalledFunction();
            if (callee == nullptr) continue;
            finish(*callee);
            const std::optional<unsigned> callee_size = sizes_.lookup(callee);
            if (!callee_size || size > kLargestCaller || !is_worth_inlining(call, *callee_size)) continue;
            llvm::InlineFunctionInfo inlined;
            if (!llvm::InlineFunction(call, inlined, false, nullptr, side_ == Side::Device).isSuccess()) continue;
            size += *callee_size;
            has_inlined = true;
        }
        if (has_inlined) {
            promote_variables(function, side_,
                              debuggable_           ? Visible::All
                              : side_ == Side::Host ? Visible::Pointers
                                                    : Visible::None);
        }
        if (side_ == Side::Device && !is_users(function) && takes_and_gives_numbers(*function.getFunctionType()) &&
            llvm::all_of(llvm::instructions(function), only_computes)) {
            function.addFnAttr(kPureMark);
            function.addFnAttr(llvm::Attribute::AlwaysInline);
        }
        sizes_[&function] = function.getInstructionCount();
    }

private:
    bool is_worth_inlining(llvm::CallBase& call, unsigned size) const {
        llvm::Function& callee = *call.getCalledFunction();
        if (is_pure(callee) || callee.isInterposable() || callee.isVarArg() ||
            !llvm::isInlineViable(callee).isSuccess())
            return false;
        // The host's findings read the variables of each of the user's frames. And lines are lost in a function that
        // has none of its own.
        if (is_users(callee) && (side_ == Side::Host || !is_users(*call.getFunction()))) return false;
        if (size <= kSmallFunction) return true;
        const bool passes_local = llvm::any_of(call.args(), [](const llvm::Use& argument) {
            return isa<llvm::AllocaInst>(llvm::getUnderlyingObject(argument));
        });
        return side_ == Side::Device && size <= kLargestInlined &&
               (passes_local || !is_users(callee) || callee.hasOneUse());
    }

    Side side_;
    bool debuggable_;
    llvm::DenseMap<llvm::Function*, std::optional<unsigned>> sizes_;  ///< Nothing while a function is in hand.
};

}  // namespace

void inline_calls(llvm::Module& module, Side side, bool debuggable) {
    Inliner inliner(side, debuggable);
    for (llvm::Function* function : definitions(module)) inliner.finish(*function);
    drop_unused_definitions(module);
}

bool is_pure(const llvm::Function& function) { return function.hasFnAttribute(kPureMark); }

bool is_pure_call(const llvm::CallBase& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (callee == nullptr) return false;
    if (callee->isIntrinsic()) return callee->doesNotAccessMemory();
    if (!callee->isDeclaration()) return is_pure(*callee);
    const llvm::StringRef name = callee->getName();
    return takes_and_gives_numbers(*call.getFunctionType()) &&
           (is_math_function(name) || name.starts_with("__clinic_math_"));
}

bool is_looked_at(const Value& value) {
    return llvm::any_of(value.users(), [](const llvm::User* user) {
        const auto* call = dyn_cast<llvm::CallInst>(user);
        return !(isa<llvm::CastInst>(user) || (call != nullptr && is_pure_call(*call))) || is_looked_at(*user);
    });
}

}  // namespace clinic::compiler
