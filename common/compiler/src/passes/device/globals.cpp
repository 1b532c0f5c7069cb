// The device's variables that outlive a thread: __device__, __constant__, __managed__ and __shared__, and literals.
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

#include "clinic/support/words.hpp"
#include "passes/device/steps.hpp"
#include "passes/names.hpp"
#include "translation.hpp"

namespace clinic::compiler {
namespace {

using abi::Storage;
using llvm::GlobalVariable;

constexpr llvm::StringLiteral kStorageMark = "clinic-storage";
/// After each variable, so that a pointer just past one is not taken for a pointer into the next.
constexpr std::uint64_t kGapBytes = 256;

Storage storage_in_gpu(const GlobalVariable& variable) {
    constexpr unsigned kSharedSpace = 3;
    constexpr unsigned kConstantSpace = 4;
    if (variable.getAddressSpace() == kSharedSpace)
        return variable.isDeclaration() ? Storage::DynamicShared : Storage::Shared;
    if (variable.getSection() == kManagedSection) return Storage::Managed;
    if (variable.isConstant() && !variable.isExternallyInitialized()) return Storage::Literal;
    return variable.getAddressSpace() == kConstantSpace ? Storage::Constant : Storage::Device;
}

std::optional<Storage> storage_of(const llvm::Value& value) {
    const auto* variable = dyn_cast<GlobalVariable>(&value);
    if (variable == nullptr || !variable->hasAttribute(kStorageMark)) return std::nullopt;
    return static_cast<Storage>(variable->getAttribute(kStorageMark).getValueAsString().front() - '0');
}

/// Takes the place of `old`, in the CPU's one address space.
GlobalVariable* replace_variable(GlobalVariable& old, llvm::Type* type, llvm::Constant* value) {
    auto* made = new GlobalVariable(*old.getParent(), type, old.isConstant(), old.getLinkage(), value);
    made->takeName(&old);
    made->setAlignment(old.getAlign());
    made->setAttributes(old.getAttributes());
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> sources;
    old.getDebugInfo(sources);
    for (const auto* source : sources) {
        made->addDebugInfo(llvm::DIGlobalVariableExpression::get(old.getContext(), source->getVariable(),
                                                                 llvm::DIExpression::get(old.getContext(), {})));
    }
    old.replaceAllUsesWith(llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(made, old.getType()));
    old.eraseFromParent();
    return made;
}

void lower_variable(GlobalVariable& old) {
    const Storage storage = storage_in_gpu(old);
    GlobalVariable* made =
        replace_variable(old, old.getValueType(), old.hasInitializer() ? old.getInitializer() : nullptr);
    if (!is_builtin_variable(*made)) {
        made->addAttribute(kStorageMark, std::to_string(static_cast<int>(storage)));
        // The host may change a __constant__ variable, whatever the device's code says.
        if (storage != Storage::Literal) made->setConstant(false);
    } else if (made->getName() == "warpSize") {
        made->setInitializer(llvm::ConstantInt::get(made->getValueType(), 32));
        made->setLinkage(llvm::GlobalValue::PrivateLinkage);
        made->setConstant(true);
    } else {
        made->setConstant(false);
        made->setThreadLocalMode(llvm::GlobalValue::InitialExecTLSModel);
    }
}

/// Lets gdb print a shared variable, through a pointer to the running block's copy.
void describe_for_debugger(Builder& builder, llvm::Value* address, const llvm::DIVariable& source) {
    llvm::Function& function = *builder.GetInsertBlock()->getParent();
    llvm::DISubprogram* scope = function.getSubprogram();
    llvm::AllocaInst* pointer = new_local(function, builder.getPtrTy());
    mark_trusted(*pointer);
    builder.CreateStore(address, pointer, true);
    llvm::DIBuilder describer(*function.getParent());
    describer.insertDeclare(
        pointer,
        describer.createAutoVariable(scope, source.getName(), source.getFile(), source.getLine(), source.getType()),
        describer.createExpression(llvm::ArrayRef<std::uint64_t>{llvm::dwarf::DW_OP_deref}),
        llvm::DILocation::get(function.getContext(), source.getLine(), 0, scope), builder.GetInsertPoint());
}

void register_variable(Tables& tables, GlobalVariable& old, Storage storage) {
    llvm::Type* type = old.getValueType();
    auto* gap =
        llvm::ArrayType::get(llvm::Type::getInt8Ty(old.getContext()), storage == Storage::Literal ? 16 : kGapBytes);
    llvm::Constant* value = llvm::ConstantStruct::getAnon({old.getInitializer(), llvm::Constant::getNullValue(gap)});
    GlobalVariable* variable = replace_variable(old, value->getType(), value);
    variable->setAlignment(std::max(variable->getAlign().valueOrOne(), llvm::Align(16)));
    GlobalVariable* table = tables.variable(*variable, storage, type, source_of(*variable), variable);
    if (!variable->hasLocalLinkage()) {
        // The host's side refers to it by name.
        if (variable->hasLinkOnceLinkage()) variable->setLinkage(llvm::GlobalValue::WeakODRLinkage);
        table->setName(variable->getName() + ".variable");
        table->setLinkage(variable->getLinkage());
    }
    call_runtime(tables.before_main(), "__clinic_register_variable", {table});
}

}  // namespace

void lower_globals(llvm::Module& module) {
    for (const char* list :
         {"llvm.compiler.used", "llvm.used", "llvm.global.annotations", "__clang_gpu_used_external"}) {
        if (GlobalVariable* variable = module.getNamedGlobal(list)) {
            variable->removeDeadConstantUsers();
            variable->eraseFromParent();
        }
    }
    std::vector<GlobalVariable*> variables;
    for (GlobalVariable& variable : module.globals()) {
        if (!variable.getName().ends_with(".kernel") && !variable.getName().starts_with("llvm."))
            variables.push_back(&variable);
    }
    for (GlobalVariable*& variable : variables) {
        // Clang renames a static variable once the host uses it, and earlier code keeps a declaration of the old name.
        const auto is_renamed = [&](const GlobalVariable* other) {
            return other != nullptr && other->getName().starts_with((variable->getName() + "__static__").str());
        };
        const auto renamed = variable->isDeclaration() ? llvm::find_if(variables, is_renamed) : variables.end();
        if (renamed == variables.end()) continue;
        variable->replaceAllUsesWith(*renamed);
        std::exchange(variable, nullptr)->eraseFromParent();
    }
    for (GlobalVariable* variable : variables) {
        if (variable != nullptr) lower_variable(*variable);
    }
}

bool is_builtin_variable(const llvm::Value& value) {
    return isa<GlobalVariable>(value) &&
           support::is_listed(value.getName(), "threadIdx blockIdx blockDim gridDim warpSize");
}

bool is_shared_variable(const llvm::Value& value) {
    return storage_of(value) == Storage::Shared || storage_of(value) == Storage::DynamicShared;
}

void place_shared_variables(Tables& tables, llvm::Function& function, bool debuggable) {
    std::vector<GlobalVariable*> variables;
    for (GlobalVariable& variable : tables.module().globals()) {
        if (is_shared_variable(variable)) variables.push_back(&variable);
    }
    for (GlobalVariable* variable : variables) {
        llvm::convertUsersOfConstantsToInstructions(variable, &function);
        const auto is_here = [&](const llvm::Use& use) {
            return isa<llvm::Instruction>(use.getUser()) &&
                   cast<llvm::Instruction>(use.getUser())->getFunction() == &function;
        };
        const auto first_use = llvm::find_if(variable->uses(), is_here);
        if (first_use == variable->use_end()) continue;
        Builder builder(function.getContext());
        builder.SetInsertPointPastAllocas(&function);
        const llvm::DIVariable* source = source_of(*variable);
        GlobalVariable* table = tables.variable(*variable, *storage_of(*variable), variable->getValueType(), source);
        llvm::Value* address = call_runtime(builder, "__clinic_shared", {table}, builder.getPtrTy());
        variable->replaceUsesWithIf(address, is_here);
        if (debuggable && source != nullptr && is_users(function)) describe_for_debugger(builder, address, *source);
    }
}

void register_device_side(Tables& tables, const std::vector<KernelDefinition>& kernels) {
    llvm::Module& module = tables.module();
    for (llvm::Function& function : module) {
        function.setComdat(nullptr);
        if (!function.hasLocalLinkage() && !is_native(function) && !function.isIntrinsic() &&
            !function.getName().starts_with("clinic."))
            function.setName(function.getName() + kDeviceSuffix);
    }
    std::vector<std::pair<GlobalVariable*, Storage>> variables;
    for (GlobalVariable& variable : module.globals()) {
        if (const std::optional<Storage> storage = storage_of(variable)) variables.emplace_back(&variable, *storage);
    }
    for (auto [variable, storage] : variables) {
        variable->removeDeadConstantUsers();
        const std::string name = variable->getName().str();
        if (is_shared_variable(*variable)) {
            // Only the initial value of a pointer can still refer to it.
            variable->replaceAllUsesWith(llvm::Constant::getNullValue(variable->getType()));
            variable->eraseFromParent();
            continue;
        }
        if (!variable->isDeclaration() && !(variable->hasLocalLinkage() && variable->use_empty()))
            register_variable(tables, *variable, storage);
        if (GlobalVariable* named = module.getNamedGlobal(name)) named->setName(name + kDeviceSuffix);
    }
    for (const KernelDefinition& kernel : kernels)
        call_runtime(tables.before_main(), "__clinic_register_kernel", {kernel.table, kernel.table});
}

void drop_variable_descriptions(llvm::Module& module) { llvm::stripNonLineTableDebugInfo(module); }

}  // namespace clinic::compiler
