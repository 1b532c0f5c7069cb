// Calls in device code that the CPU cannot make as they stand.
#include "clinic/support/words.hpp"
#include "device_library.hpp"
#include "passes/device/steps.hpp"

namespace clinic::compiler {
namespace {

using abi::Printed;
using llvm::CallInst;

void replace_call(CallInst& call, llvm::Value* result) {
    if (!call.use_empty()) call.replaceAllUsesWith(result);
    call.eraseFromParent();
}

void redirect(CallInst& call, llvm::StringRef name) {
    Builder builder(&call);
    const llvm::SmallVector<llvm::Value*> arguments(call.args());
    replace_call(call, call_runtime(builder, name, arguments, call.getType()));
}

/// Each argument goes with its type, so that the runtime can hold it against the format.
void lower_printf(CallInst& call) {
    Builder builder(&call);
    llvm::Type* word = builder.getInt64Ty();
    const unsigned count = call.arg_size() - 1;
    llvm::AllocaInst* list = new_local(*call.getFunction(), llvm::ArrayType::get(word, 2 * count + 1));
    mark_trusted(*list);
    for (unsigned index = 0; index < count; ++index) {
        llvm::Value* value = call.getArgOperand(index + 1);
        llvm::Type* type = value->getType();
        const bool is_structure =
            call.getAttributes().hasParamAttr(index + 1, "clinic-structure") || type->isVectorTy();
        const Printed printed = is_structure                ? Printed::Structure
                                : type->isPointerTy()       ? Printed::Pointer
                                : type->isFloatingPointTy() ? Printed::Real
                                : type->isIntegerTy(32)     ? Printed::Integer32
                                                            : Printed::Integer64;
        if (printed == Printed::Structure) value = builder.getInt64(0);
        if (printed == Printed::Real) value = builder.CreateFPCast(value, builder.getDoubleTy());
        value = value->getType()->isIntegerTy() ? builder.CreateZExtOrTrunc(value, word)
                                                : builder.CreateBitOrPointerCast(value, word);
        builder.CreateStore(builder.getInt64(static_cast<std::uint64_t>(printed)),
                            builder.CreateConstGEP1_32(word, list, 2 * index));
        builder.CreateStore(value, builder.CreateConstGEP1_32(word, list, 2 * index + 1));
    }
    replace_call(call, call_runtime(builder, "__clinic_device_printf",
                                    {call.getArgOperand(0), list, builder.getInt64(count)}, call.getType()));
}

/// The C library stores through such a pointer unseen, so it gets one of ours, and the store is made here.
void store_results_here(CallInst& call, llvm::StringRef name) {
    for (llvm::Use& argument : call.args()) {
        if (!argument->getType()->isPointerTy()) continue;
        Builder builder(call.getNextNode());
        builder.SetCurrentDebugLocation(call.getDebugLoc());
        const bool is_integer = name.starts_with("frexp") || name.starts_with("remquo");
        llvm::Type* type = is_integer ? builder.getInt32Ty() : call.getArgOperand(0)->getType();
        llvm::AllocaInst* result = new_local(*call.getFunction(), type);
        mark_trusted(*result);
        builder.CreateStore(builder.CreateLoad(type, result), argument);
        argument.set(result);
    }
}

void lower_intrinsic(CallInst& call, llvm::StringRef name) {
    Builder builder(&call);
    if (name.starts_with("llvm.nvvm.barrier.cta.sync.aligned.all")) {
        // The optimiser never makes two calls of one, if the function is convergent.
        call_runtime(builder, "__clinic_device_barrier", {})->getCalledFunction()->setConvergent();
        call.eraseFromParent();
    } else if (name.starts_with("llvm.minnum") || name.starts_with("llvm.maxnum")) {
        // A GPU puts -0 below +0, and these leave that open.
        const auto id = name.starts_with("llvm.min") ? llvm::Intrinsic::minimumnum : llvm::Intrinsic::maximumnum;
        replace_call(call, builder.CreateBinaryIntrinsic(id, call.getArgOperand(0), call.getArgOperand(1)));
    } else if (name == "llvm.trap" || name == "llvm.debugtrap") {
        redirect(call, "__clinic_device_trap");
    } else if (name.starts_with("llvm.va_")) {
        replace_with_unsupported(call, "a device function with a variable number of arguments");
    } else if (name.starts_with("llvm.nvvm.")) {
        replace_with_unsupported(call, ("the compiler's built-in " + name.drop_front(10)).str());
    }
}

void lower_library_call(CallInst& call, llvm::StringRef name) {
    Builder builder(&call);
    if (name == "printf") return lower_printf(call);
    if (name == "malloc" || name.starts_with("_Znwm") || name.starts_with("_Znam"))
        return replace_call(call,
                            call_runtime(builder, "__clinic_device_malloc", {call.getArgOperand(0)}, call.getType()));
    if (name == "free" || name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv"))
        return replace_call(call, call_runtime(builder, "__clinic_device_free", {call.getArgOperand(0)}));
    if (name == "memcpy") {
        builder.CreateMemMove(call.getArgOperand(0), {}, call.getArgOperand(1), {}, call.getArgOperand(2));
        return replace_call(call, call.getArgOperand(0));
    }
    if (name == "clock") return redirect(call, "__clinic_device_clock");
    if (name == "__assert_fail") return redirect(call, "__clinic_device_assert");
    if (name == "ilogb" || name == "ilogbf") return redirect(call, ("__clinic_math_" + name).str());
    if (name == "cudaGetParameterBuffer") {
        const std::uint64_t size = cast<llvm::ConstantInt>(call.getArgOperand(1))->getZExtValue();
        llvm::AllocaInst* buffer = new_local(*call.getFunction(), llvm::ArrayType::get(builder.getInt8Ty(), size));
        buffer->setAlignment(llvm::Align(cast<llvm::ConstantInt>(call.getArgOperand(0))->getZExtValue()));
        return replace_call(call, buffer);
    }
    if (is_math_function(name) && !name.starts_with("nan")) return store_results_here(call, name);
    // On a GPU a long double is a double.
    if (name.ends_with("l") && is_math_function(name.drop_back())) return redirect(call, name.drop_back());
    if (is_native(*call.getCalledFunction()) && llvm::any_of(call.getAttributes(), [](llvm::AttributeSet each) {
            return each.hasAttribute("clinic-structure");
        }))
        replace_with_unsupported(call, ("`" + name + "` in device code").str());
}

}  // namespace

void copy_structure_arguments(llvm::Function& function) {
    for (llvm::Argument& parameter : function.args()) {
        parameter.removeAttr(llvm::Attribute::ByVal);
        parameter.removeAttr(llvm::Attribute::Alignment);
    }
    for (CallInst* call : instructions_of<CallInst>(function)) {
        for (unsigned index = 0; index < call->arg_size(); ++index) {
            llvm::Type* type = call->getAttributes().getParamByValType(index);
            if (type == nullptr) continue;
            llvm::AllocaInst* copy = new_local(function, type);
            copy->setAlignment(call->getParamAlign(index).value_or(copy->getAlign()));
            Builder(call).CreateMemCpy(copy, copy->getAlign(), call->getArgOperand(index), copy->getAlign(),
                                       function.getDataLayout().getTypeAllocSize(type));
            call->setArgOperand(index, copy);
            call->removeParamAttr(index, llvm::Attribute::ByVal);
            call->addParamAttr(index, llvm::Attribute::get(call->getContext(), "clinic-structure"));
            if (llvm::Function* callee = call->getCalledFunction(); callee != nullptr && index < callee->arg_size())
                callee->removeParamAttr(index, llvm::Attribute::ByVal);
        }
    }
}

void lower_calls(llvm::Function& function) {
    for (llvm::Instruction* instruction : instructions_of(function)) {
        auto* call = dyn_cast<CallInst>(instruction);
        if (instruction->isAtomic()) {
            replace_with_unsupported(*instruction, "the compiler's own atomic operations in device code");
        } else if (isa<llvm::UnreachableInst>(instruction)) {
            Builder builder(instruction);
            call_runtime(builder, "__clinic_device_trap", {});
        } else if (const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
                   callee != nullptr && callee->isDeclaration()) {
            (callee->isIntrinsic() ? lower_intrinsic : lower_library_call)(*call, callee->getName());
        }
    }
}

bool is_native(const llvm::Function& function) {
    const llvm::StringRef name = function.getName();
    return function.isDeclaration() &&
           (support::starts_with_any(name, "__clinic_ __cxa_ cuda") || is_math_function(name));
}

}  // namespace clinic::compiler
