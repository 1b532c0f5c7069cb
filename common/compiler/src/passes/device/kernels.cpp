// Kernels as the runtime starts them, and what their call graphs say.
#include <fmt/core.h>
#include <llvm/Demangle/Demangle.h>

#include "clinic/support/words.hpp"
#include "clinic_cuda/base/entry_points.h"
#include "passes/device/steps.hpp"
#include "passes/inlining.hpp"
#include "passes/names.hpp"
#include "passes/preparation.hpp"

namespace clinic::compiler {
namespace {

constexpr std::uint64_t kMaxStaticSharedBytes = std::uint64_t{48} << 10;

std::string kernel_name(llvm::StringRef symbol) {
    std::string mangled = symbol.split("__intern__").first.str();
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(mangled.c_str())) return mangled;
    const std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionBaseName(nullptr, nullptr), std::free);
    return name ? name.get() : mangled;
}

/// The parameter's value, for a thread of its own.
llvm::Value* fetch_argument(Builder& builder, llvm::Value* list, llvm::Argument& parameter, KernelDefinition& kernel) {
    const llvm::DataLayout& layout = kernel.entry->getDataLayout();
    llvm::LoadInst* place = builder.CreateLoad(
        builder.getPtrTy(), builder.CreateConstGEP1_32(builder.getPtrTy(), list, parameter.getArgNo()));
    mark_trusted(*place);
    llvm::Type* type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    const llvm::Align alignment = parameter.getParamAlign().value_or(layout.getABITypeAlign(type));
    kernel.parameters.push_back({layout.getTypeAllocSize(type), alignment.value(), type->isPointerTy(), 1});
    if (!parameter.hasByValAttr()) return builder.CreateLoad(type, place);
    llvm::AllocaInst* copy = new_local(*kernel.entry, type);
    copy->setAlignment(alignment);
    builder.CreateMemCpy(copy, alignment, place, alignment, kernel.parameters.back().size);
    return copy;
}

void give_entry(llvm::Function& original, KernelDefinition& kernel) {
    llvm::LLVMContext& context = original.getContext();
    auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(context), {llvm::PointerType::get(context, 0)}, false);
    kernel.entry = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, "", original.getParent());
    kernel.entry->takeName(&original);
    kernel.entry->addFnAttrs(llvm::AttrBuilder(context, original.getAttributes().getFnAttrs()));
    kernel.entry->setSubprogram(original.getSubprogram());
    kernel.entry->splice(kernel.entry->end(), &original);
    Builder builder(context);
    builder.SetInsertPointPastAllocas(kernel.entry);
    builder.SetCurrentDebugLocation({});
    auto* list = cast<llvm::Instruction>(builder.CreateFreeze(kernel.entry->getArg(0)));
    mark_trusted(*list);
    for (llvm::Argument& parameter : original.args())
        parameter.replaceAllUsesWith(kernel.arguments.emplace_back(fetch_argument(builder, list, parameter, kernel)));
}

/// Only this tells a kernel of another file from a device function, since Clang marks no declaration as a kernel.
bool is_launched(const llvm::Function& function) {
    return llvm::any_of(function.users(), [&](const llvm::User* user) {
        const auto* call = dyn_cast<llvm::CallBase>(user);
        return call != nullptr && call->getCalledOperand() != &function &&
               callee_name(*call).contains("cudaLaunchDevice");
    });
}

/// Whether threads may wait or decide on this atomic's result. One that adds a number only draws a ticket.
bool may_be_flag(const llvm::CallBase& atomic) {
    using __clinic::AtomicOp;
    const auto* op = dyn_cast<llvm::ConstantInt>(atomic.getArgOperand(3));
    const auto* operand = dyn_cast<llvm::Constant>(atomic.getArgOperand(1));
    const bool counts = op != nullptr && __clinic::is_counting(static_cast<AtomicOp>(op->getZExtValue())) &&
                        (operand == nullptr || !operand->isNullValue());
    return !counts && is_looked_at(atomic);
}

/// What some functions can lead to.
struct Reach {
    llvm::SmallPtrSet<llvm::Function*, 16> functions;
    llvm::SmallPtrSet<llvm::GlobalVariable*, 8> shared;
    abi::Kernel facts{.is_self_contained = 1};

    void add_native(llvm::StringRef name) {
        if (name == "__clinic_device_fence") facts.reaches_fence = facts.synchronises = 1;
        if (support::starts_with_any(name, "cuda __clinic_device_launch __clinic_device_malloc __clinic_device_free"))
            facts.acts_outside = 1;
        if (name == "__clinic_device_launch") facts.launches_kernels = 1;
        // The race check needs every reader's record wherever only some of a block's threads are put in order.
        if (name.starts_with("__clinic_device_phase_")) facts.reaches_fence = 1;
        if (support::starts_with_any(name,
                                     "__clinic_device_warp __clinic_device_group_barrier __clinic_device_matrix_"))
            facts.reaches_warp_order = 1;
        if (!support::is_listed(name,
                                "__clinic_device_barrier __clinic_device_warp __clinic_device_atomic "
                                "__clinic_device_special __clinic_device_shared_at"))
            facts.is_self_contained = 0;
    }

    void add_constant(llvm::Value& value) {
        if (is_shared_variable(value)) shared.insert(cast<llvm::GlobalVariable>(&value));
        if (auto* expression = dyn_cast<llvm::ConstantExpr>(&value)) {
            for (llvm::Value* operand : expression->operands()) add_constant(*operand);
        }
    }

    void add_call(llvm::CallBase& call) {
        if (isa<llvm::IntrinsicInst>(call) || is_pure_call(call) || callee_name(call).starts_with("clinic.")) return;
        if (callee_name(call) == "__clinic_device_atomic" && may_be_flag(call)) facts.synchronises = 1;
        if (llvm::Function* callee = call.getCalledFunction()) return add(*callee);
        for (llvm::Function& any : *call.getModule()) {
            if (any.hasAddressTaken()) add(any);
        }
    }

    void add(llvm::Function& function) {
        if (!functions.insert(&function).second) return;
        if (is_native(function)) return add_native(function.getName());
        // Another file's function may do anything.
        if (function.isDeclaration())
            facts = {.reaches_fence = 1,
                     .reaches_warp_order = 1,
                     .synchronises = 1,
                     .acts_outside = 1,
                     .launches_kernels = facts.launches_kernels};
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            for (llvm::Value* operand : instruction.operands()) add_constant(*operand);
            if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) add_call(*call);
            const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction);
            if (address != nullptr && instruction.isVolatile() && !is_marked_trusted(*address))
                facts.is_self_contained = 0;
        }
    }
};

std::uint64_t shared_bytes_of(const KernelDefinition& kernel, const Reach& reach, Verdict& verdict) {
    std::uint64_t total = 0;
    std::pair<std::uint64_t, const llvm::DIVariable*> largest{};
    for (llvm::GlobalVariable* variable : reach.shared) {
        const std::uint64_t bytes =
            variable->isDeclaration()
                ? 0
                : variable->getDataLayout().getTypeAllocSize(variable->getValueType()).getFixedValue();
        total += bytes;
        if (bytes > largest.first && source_of(*variable) != nullptr) largest = {bytes, source_of(*variable)};
    }
    if (total > kMaxStaticSharedBytes) {
        const llvm::DIVariable* source = largest.second;
        verdict.findings.push_back(report::invalid_cuda(
            source != nullptr ? report::Place{as_given(source->getFilename()), static_cast<int>(source->getLine())}
                              : report::Place{},
            fmt::format("the kernel `{}` declares {} bytes of shared memory, and the limit is {} (48 KiB)", kernel.name,
                        total, kMaxStaticSharedBytes),
            "Use smaller tiles. More than that must be `extern __shared__`, and asked for with cudaFuncSetAttribute."));
    }
    return total;
}

}  // namespace

std::vector<KernelDefinition> give_kernels_entries(llvm::Module& module) {
    std::vector<KernelDefinition> kernels;
    std::vector<llvm::Function*> originals;
    for (llvm::Function& function : module) {
        if (function.getCallingConv() == llvm::CallingConv::PTX_Kernel || is_launched(function))
            originals.push_back(&function);
    }
    auto* table_type = llvm::ArrayType::get(llvm::Type::getInt64Ty(module.getContext()), sizeof(abi::Kernel) / 8);
    for (llvm::Function* original : originals) {
        auto* table = new llvm::GlobalVariable(module, table_type, true, llvm::GlobalValue::ExternalLinkage, nullptr,
                                               original->getName() + ".kernel");
        if (!original->isDeclaration()) {
            KernelDefinition& kernel =
                kernels.emplace_back(KernelDefinition{.table = table, .name = kernel_name(original->getName())});
            original->getFnAttribute("nvvm.maxntid").getValueAsString().getAsInteger(10, kernel.max_threads);
            table->setInitializer(llvm::Constant::getNullValue(table_type));
            table->setLinkage(original->hasExternalLinkage() ? original->getLinkage()
                                                             : llvm::GlobalValue::WeakODRLinkage);
            give_entry(*original, kernel);
            // Until the table is filled in, nothing else keeps the entry.
            kernel.entry->setLinkage(llvm::GlobalValue::ExternalLinkage);
        }
        original->replaceAllUsesWith(table);
        original->eraseFromParent();
    }
    return kernels;
}

void keep_only_what_kernels_use(llvm::Module& module, const std::vector<KernelDefinition>& kernels) {
    for (llvm::Function* function : definitions(module)) {
        if (llvm::any_of(kernels, [&](const KernelDefinition& kernel) { return kernel.entry == function; })) continue;
        function->setLinkage(llvm::GlobalValue::InternalLinkage);
        function->setComdat(nullptr);
    }
    drop_unused_definitions(module);
}

void describe_kernels(Tables& tables, std::vector<KernelDefinition>& kernels, Verdict& verdict) {
    for (KernelDefinition& kernel : kernels) {
        Reach reach;
        reach.add(*kernel.entry);
        find_written_parameters(kernel, reach.functions);
        llvm::SmallVector<llvm::Constant*> parameters;
        for (const abi::Parameter& each : kernel.parameters)
            parameters.append({tables.number(each.size), tables.number(each.alignment), tables.number(each.is_pointer),
                               tables.number(each.may_be_written)});
        kernel.table->replaceInitializer(llvm::ConstantStruct::getAnon(
            {kernel.entry, tables.text(kernel.name), tables.number(kernel.max_threads),
             tables.number(shared_bytes_of(kernel, reach, verdict)), tables.number(reach.facts.reaches_fence),
             tables.number(reach.facts.reaches_warp_order), tables.number(reach.facts.is_self_contained),
             tables.number(reach.facts.synchronises), tables.number(reach.facts.acts_outside),
             tables.number(reach.facts.launches_kernels), tables.number(kernel.parameters.size()),
             tables.table(parameters)}));
    }
    for (const KernelDefinition& kernel : kernels) kernel.entry->setLinkage(llvm::GlobalValue::InternalLinkage);
}

}  // namespace clinic::compiler
