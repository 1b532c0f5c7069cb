#include "passes/host.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>

#include "clinic/support/words.hpp"
#include "passes/host_order.hpp"
#include "passes/names.hpp"
#include "translation.hpp"

namespace clinic::compiler {
namespace {

/// The runtime has each as __clinic_host_NAME.
constexpr std::string_view kRedirected =
    "printf puts strlen strcmp fwrite fread write read _ZNSo5writeEPKcl _ZNSi4readEPcl memcmp malloc calloc realloc "
    "aligned_alloc posix_memalign _Znwm _Znam exit "
    "clock clock_gettime gettimeofday _ZNSt6chrono3_V212steady_clock3nowEv _ZNSt6chrono3_V212system_clock3nowEv "
    "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc";

/// Null at run time if the device's side has no such symbol.
llvm::GlobalVariable* device_symbol(llvm::Module& module, const llvm::Twine& name) {
    llvm::GlobalVariable* symbol = module.getOrInsertGlobal(name.str(), llvm::Type::getInt8Ty(module.getContext()));
    symbol->setLinkage(llvm::GlobalValue::ExternalWeakLinkage);
    return symbol;
}

void register_entry(Tables& tables, llvm::GlobalObject& host, llvm::StringRef name) {
    llvm::Module& module = tables.module();
    if (auto* stub = dyn_cast<llvm::Function>(&host)) {
        call_runtime(tables.before_main(), "__clinic_register_kernel", {device_symbol(module, name + ".kernel"), stub});
        for (llvm::CallBase* call : instructions_of<llvm::CallBase>(*stub)) {
            if (callee_name(*call) == "cudaLaunchKernel")
                call->setCalledFunction(module.getOrInsertFunction("__clinic_launch", call->getFunctionType()));
        }
    } else if (host.getSection() != kManagedSection) {
        call_runtime(tables.before_main(), "__clinic_register_host_name",
                     {device_symbol(module, name + ".variable"), &host});
        cast<llvm::GlobalVariable>(host).setConstant(false);
    } else {
        host.setName(name);
    }
}

/// The program's pointer variables, and temporaries, never hold what the device wrote.
bool needs_no_hook(llvm::Value* address, const llvm::Type* type) {
    llvm::Value* object = llvm::getUnderlyingObject(address);
    if (const auto* global = dyn_cast<llvm::GlobalVariable>(object)) return global->isConstant();
    auto* local = dyn_cast<llvm::AllocaInst>(object);
    return local != nullptr &&
           ((type != nullptr && type->isPointerTy()) || is_marked_trusted(*local) || source_of(*local) == nullptr);
}

llvm::Value* is_watched(Builder& builder, llvm::Value* address) {
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    llvm::Value* number = builder.CreatePtrToInt(address, builder.getInt64Ty());
    llvm::Value* index = builder.CreateAnd(builder.CreateLShr(number, abi::kWatchShift), abi::kWatchCount - 1);
    llvm::Value* table = module.getOrInsertGlobal("__clinic_host_watches", builder.getInt8Ty());
    llvm::Value* watches = builder.CreateLoad(builder.getInt8Ty(), builder.CreatePtrAdd(table, index));
    llvm::Value* is_in_arena = builder.CreateICmpULT(
        builder.CreateSub(number, builder.getInt64(abi::arena_begin(module.getTargetTriple().isAArch64()))),
        builder.getInt64(abi::kArenaBytes));
    return builder.CreateOr(builder.CreateIsNotNull(watches), is_in_arena);
}

void hook_host_access(llvm::Instruction& access, bool is_in_loop) {
    const bool updates = isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(access);
    llvm::Value* address = updates ? access.getOperand(0) : llvm::getLoadStorePointerOperand(&access);
    llvm::Type* type = updates ? access.getOperand(1)->getType() : llvm::getLoadStoreType(&access);
    if (needs_no_hook(address, type)) return;
    Builder builder(&access);
    const bool is_flag = access.isVolatile() || access.isAtomic() || seeds_compare_and_swap(access);
    const std::uint64_t flags = (is_flag ? abi::kVolatile : std::uint64_t{0}) |
                                (type->isSingleValueType() && !type->isVectorTy() ? std::uint64_t{0} : abi::kCopy);
    const std::array<llvm::Value*, 3> arguments{
        address, builder.getInt64(access.getDataLayout().getTypeStoreSize(type)), builder.getInt64(flags)};
    const char* hook = isa<llvm::LoadInst>(access) ? "__clinic_host_load" : "__clinic_host_store";
    if (is_in_loop) {
        call_runtime_if(builder, is_watched(builder, address), Effect::Any, hook, arguments);
    } else {
        call_runtime(builder, hook, arguments);
    }
}

void hook_host_block(llvm::MemIntrinsic& block) {
    Builder builder(&block);
    const auto watched = [&](llvm::Value* address) {
        return address == nullptr || needs_no_hook(address, nullptr)
                   ? llvm::ConstantPointerNull::get(builder.getPtrTy())
                   : address;
    };
    auto* copy = dyn_cast<llvm::MemTransferInst>(&block);
    llvm::Value* to = watched(block.getRawDest());
    llvm::Value* from = watched(copy != nullptr ? copy->getRawSource() : nullptr);
    if (isa<llvm::ConstantPointerNull>(to) && isa<llvm::ConstantPointerNull>(from)) return;
    call_runtime(builder, "__clinic_host_copy",
                 {to, from, builder.CreateZExt(block.getLength(), builder.getInt64Ty())});
}

/// Findings name the user's variables and measure their arrays, so these stay in the frame, whole.
void pin(llvm::AllocaInst& variable) {
    Builder builder(variable.getNextNode());
    auto* type = llvm::FunctionType::get(builder.getVoidTy(), {variable.getType()}, false);
    builder.CreateCall(llvm::InlineAsm::get(type, "", "r,~{memory}", true), {&variable});
}

bool holds_numbers(const llvm::Type* type) {
    return type->isIntegerTy() || type->isFloatingPointTy() ||
           ((type->isArrayTy() || type->isStructTy()) && llvm::all_of(type->subtypes(), holds_numbers));
}

/// A variable that is uploaded before it is set can then be recognised.
void fill_with_fresh_words(llvm::AllocaInst& variable) {
    const auto size = variable.getAllocationSize(variable.getDataLayout());
    if (!size || *size < 4 || variable.getAlign() < 4 || !holds_numbers(variable.getAllocatedType())) return;
    llvm::SmallVector<llvm::Instruction*, 2> births;
    for (llvm::User* user : variable.users()) {
        auto* marker = dyn_cast<llvm::IntrinsicInst>(user);
        if (marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start) births.push_back(marker);
    }
    for (llvm::Instruction* birth : births) {
        Builder builder(birth->getNextNode());
        if (*size == 4) {
            builder.CreateStore(builder.getInt32(abi::kFreshHostWord), &variable);
        } else {
            call_runtime(builder, "__clinic_fresh_host_variable", {&variable, builder.getInt64(*size)});
        }
    }
}

}  // namespace

void register_host_side(Tables& tables) {
    llvm::Module& module = tables.module();
    tables.before_main();
    if (llvm::GlobalVariable* marks = module.getNamedGlobal("llvm.global.annotations")) marks->eraseFromParent();
    // Clang lists the host's names with those of their counterparts, which for a lambda or a static are different.
    for (llvm::GlobalVariable& entry : llvm::make_early_inc_range(module.globals())) {
        if (entry.getSection() != "llvm_offload_entries") continue;
        auto* host = cast<llvm::GlobalObject>(entry.getInitializer()->getAggregateElement(4U)->stripPointerCasts());
        auto* name = cast<llvm::GlobalVariable>(entry.getInitializer()->getAggregateElement(5U));
        name->setSection("");
        register_entry(tables, *host, cast<llvm::ConstantDataArray>(name->getInitializer())->getAsCString());
        entry.eraseFromParent();
    }
    for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
        if (variable.getSection() == kManagedSection) {
            variable.replaceAllUsesWith(device_symbol(module, variable.getName() + kDeviceSuffix));
            variable.eraseFromParent();
        } else if (variable.isDeclaration() &&
                   support::is_listed(variable.getName(), "threadIdx blockIdx blockDim gridDim warpSize")) {
            // A function of both sides may name these where the host never gets to.
            variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
            variable.setLinkage(llvm::GlobalValue::InternalLinkage);
        } else if (variable.hasInitializer() && isa<llvm::UndefValue>(variable.getInitializer())) {
            variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
        }
    }
}

void redirect_library_calls(llvm::Module& module) {
    for (const std::string& name : support::split(kRedirected, ' ')) {
        llvm::Function* function = module.getFunction(name);
        if (function != nullptr && function->isDeclaration()) function->setName("__clinic_host_" + name);
    }
}

void instrument_host(llvm::Function& function) {
    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> loops;
    llvm::FindFunctionBackedges(function, loops);
    // Optimising takes time, which code with no loop would never earn back.
    if (loops.empty()) {
        function.removeFnAttr(llvm::Attribute::AlwaysInline);
        function.addFnAttr(llvm::Attribute::NoInline);
        function.addFnAttr(llvm::Attribute::OptimizeNone);
    }
    for (llvm::Instruction* instruction : instructions_of(function)) {
        if (isa<llvm::OverflowingBinaryOperator>(instruction)) instruction->dropPoisonGeneratingFlags();
        if (isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
            hook_host_access(*instruction, !loops.empty());
        if (auto* block = dyn_cast<llvm::MemIntrinsic>(instruction)) hook_host_block(*block);
        auto* variable = dyn_cast<llvm::AllocaInst>(instruction);
        if (variable == nullptr || source_of(*variable) == nullptr) continue;
        fill_with_fresh_words(*variable);
        if (!loops.empty()) pin(*variable);
    }
}

}  // namespace clinic::compiler
