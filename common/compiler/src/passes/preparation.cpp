#include "passes/preparation.hpp"

#include <fmt/core.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clinic::compiler {
namespace {

using llvm::Attribute;
using llvm::Instruction;

template <class Holder>
void forget_promises(Holder& holder, unsigned parameters) {
    llvm::AttributeMask promises;
    for (const auto kind : {Attribute::NoUndef, Attribute::NonNull, Attribute::Dereferenceable, Attribute::NoAlias,
                            Attribute::DereferenceableOrNull, Attribute::Range, Attribute::NoFPClass}) {
        promises.addAttribute(kind);
    }
    holder.removeRetAttrs(promises);
    for (unsigned index = 0; index < parameters; ++index) {
        holder.removeParamAttrs(index, promises);
        if (!holder.getAttributes().hasParamAttr(index, Attribute::ByVal))
            holder.removeParamAttr(index, Attribute::Alignment);
    }
    for (const auto kind :
         {Attribute::MustProgress, Attribute::NoInline, Attribute::OptimizeNone, Attribute::Memory,
          Attribute::WillReturn, Attribute::Builtin, Attribute::OptimizeForSize, Attribute::MinSize}) {
        holder.removeFnAttr(kind);
    }
}

void forget_in(Instruction& instruction) {
    instruction.dropUnknownNonDebugMetadata();
    if (isa<llvm::GetElementPtrInst, llvm::PossiblyExactOperator>(instruction)) instruction.dropPoisonGeneratingFlags();
    auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr) return;
    if (call->getIntrinsicID() == llvm::Intrinsic::assume) return void(call->eraseFromParent());
    if (call->getIntrinsicID() != llvm::Intrinsic::not_intrinsic) return;
    forget_promises(*call, call->arg_size());
    call->addFnAttr(Attribute::NoMerge);
}

/// The name without its parameters and its type.
std::string readable_name(llvm::StringRef symbol) {
    llvm::ItaniumPartialDemangler demangler;
    std::string mangled = symbol.str();
    if (demangler.partialDemangle(mangled.c_str())) return mangled;
    const std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionName(nullptr, nullptr), std::free);
    return name ? name.get() : mangled;
}

bool is_marker(const llvm::User& user, llvm::Intrinsic::ID id) {
    const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&user);
    return intrinsic != nullptr && intrinsic->getIntrinsicID() == id;
}

/// Whether a path from just after one of `starts` meets a goal before it meets a stop.
bool can_reach(llvm::ArrayRef<Instruction*> starts, const llvm::SmallPtrSetImpl<Instruction*>& goals,
               const llvm::SmallPtrSetImpl<Instruction*>& stops) {
    llvm::SmallDenseMap<llvm::BasicBlock*, llvm::SmallVector<Instruction*, 4>> by_block;
    for (Instruction* each : llvm::concat<Instruction* const>(goals, stops))
        by_block[each->getParent()].push_back(each);
    llvm::SmallVector<std::pair<llvm::BasicBlock*, Instruction*>> open;
    for (Instruction* start : starts) open.emplace_back(start->getParent(), start);
    llvm::SmallPtrSet<llvm::BasicBlock*, 16> entered;
    while (!open.empty()) {
        const auto [block, after] = open.pop_back_val();
        Instruction* next = nullptr;
        if (const auto listed = by_block.find(block); listed != by_block.end()) {
            for (Instruction* each : listed->second) {
                if ((after == nullptr || after->comesBefore(each)) && (next == nullptr || each->comesBefore(next)))
                    next = each;
            }
        }
        if (next != nullptr && goals.contains(next)) return true;
        if (next != nullptr) continue;
        for (llvm::BasicBlock* successor : llvm::successors(block)) {
            if (entered.insert(successor).second) open.emplace_back(successor, nullptr);
        }
    }
    return false;
}

bool is_soundly_used(llvm::AllocaInst& variable) {
    llvm::SmallPtrSet<Instruction*, 16> loads;
    llvm::SmallPtrSet<Instruction*, 16> stores;
    llvm::SmallVector<Instruction*> births;
    for (llvm::User* user : variable.users()) {
        if (isa<llvm::LoadInst>(user)) loads.insert(cast<Instruction>(user));
        if (isa<llvm::StoreInst>(user)) stores.insert(cast<Instruction>(user));
        if (is_marker(*user, llvm::Intrinsic::lifetime_start)) births.push_back(cast<Instruction>(user));
    }
    if (births.empty()) births.push_back(&variable);
    if (can_reach(births, loads, stores)) return false;
    loads.insert_range(stores);
    return !may_outlive(variable, loads);
}

/// The variable stays in memory for the debugger to read, and the code works on a copy that can be promoted.
llvm::AllocaInst* leave_visible_copy(llvm::AllocaInst& variable) {
    llvm::AllocaInst* copy = new_local(*variable.getFunction(), variable.getAllocatedType());
    variable.replaceUsesWithIf(copy, [](llvm::Use&) { return true; });
    for (llvm::User* user : copy->users()) {
        if (auto* store = dyn_cast<llvm::StoreInst>(user))
            Builder(store).CreateStore(store->getValueOperand(), &variable, true);
    }
    mark_trusted(variable);
    return copy;
}

/// Clang numbers the ways out of a scope in a variable, which only some paths set and only those read.
bool is_compilers_own(llvm::AllocaInst& variable) {
    return llvm::findDVRDeclares(&variable).empty() && llvm::all_of(variable.users(), [](llvm::User* user) {
               const auto* store = dyn_cast<llvm::StoreInst>(user);
               if (store != nullptr) return isa<llvm::ConstantInt>(store->getValueOperand());
               return isa<llvm::LoadInst>(user) && user->hasOneUser() && isa<llvm::SwitchInst>(user->user_back());
           });
}

}  // namespace

void forget_library_lines(llvm::Module& module, const std::vector<std::string>& system_folders) {
    for (llvm::Function* function : definitions(module)) {
        // The C++ library has no copy of a function that it always inlines.
        if (function->hasAvailableExternallyLinkage() && !function->hasFnAttribute(Attribute::AlwaysInline))
            function->deleteBody();
        if (function->hasAvailableExternallyLinkage()) function->setLinkage(llvm::GlobalValue::InternalLinkage);
        const llvm::DISubprogram* source = function->getSubprogram();
        if (source == nullptr) continue;
        const llvm::StringRef file = source->getFilename();
        const bool is_library = file.starts_with("<") || llvm::any_of(system_folders, [&](const auto& folder) {
                                    return file.starts_with(folder);
                                });
        // A member that the compiler wrote has no lines of its own either.
        const bool is_generated = source->getDeclaration() != nullptr && source->isArtificial();
        if (is_library || is_generated || function->getName().contains("__device_stub__"))
            llvm::stripDebugInfo(*function);
    }
}

void forget_assumptions(llvm::Module& module) {
    for (llvm::Function& function : module) {
        if (function.isIntrinsic()) continue;
        forget_promises(function, function.arg_size());
        if (function.isDeclaration()) continue;
        llvm::removeUnreachableBlocks(function);
        for (Instruction* instruction : instructions_of(function)) forget_in(*instruction);
    }
}

void replace_wrong_side_calls(llvm::Module& module, Side side, Verdict& verdict) {
    for (const std::string& symbol : verdict.wrong_side_callees) {
        llvm::Function* callee = module.getFunction(symbol);
        if (callee == nullptr || !callee->isDeclaration()) continue;
        const std::string name = readable_name(symbol);
        const std::string what =
            fmt::format("`{}`, which is a {} function", name, side == Side::Device ? "host" : "__device__");
        for (llvm::User* user : callee->users()) {
            const auto* call = dyn_cast<llvm::CallBase>(user);
            if (call == nullptr || place_of(*call).line == 0) continue;
            report::Finding note = report::invalid_cuda(place_of(*call), "a __host__ __device__ function calls " + what,
                                                        "Give each side its own version, under #ifdef __CUDA_ARCH__.");
            note.severity = report::Severity::Note;
            note.on_gpu = "nvcc only warns, and the program goes wrong without a word if that call is ever reached.";
            verdict.findings.push_back(std::move(note));
        }
        Builder builder(llvm::BasicBlock::Create(module.getContext(), "", callee));
        call_runtime(builder, "__clinic_wrong_side", {builder.CreateGlobalString(what)});
        builder.CreateUnreachable();
        callee->setLinkage(llvm::GlobalValue::InternalLinkage);
        callee->setSubprogram(nullptr);
        callee->addFnAttr(Attribute::NoBuiltin);
    }
}

bool may_outlive(llvm::AllocaInst& variable, const llvm::SmallPtrSetImpl<Instruction*>& uses) {
    llvm::SmallPtrSet<Instruction*, 4> births;
    llvm::SmallVector<Instruction*> deaths;
    for (llvm::User* user : variable.users()) {
        if (is_marker(*user, llvm::Intrinsic::lifetime_start)) births.insert(cast<Instruction>(user));
        if (is_marker(*user, llvm::Intrinsic::lifetime_end)) deaths.push_back(cast<Instruction>(user));
    }
    return can_reach(deaths, uses, births);
}

void promote_variables(llvm::Function& function, Side side, Visible visible) {
    // Promoting a pointer can leave the variable that it pointed to with plain loads and stores alone.
    for (std::optional<llvm::DominatorTree> dominators;;) {
        std::vector<llvm::AllocaInst*> ready;
        for (Instruction& instruction : function.getEntryBlock()) {
            auto* variable = dyn_cast<llvm::AllocaInst>(&instruction);
            if (variable != nullptr && !variable->getAllocatedType()->isAggregateType() &&
                !variable->isArrayAllocation() && !is_marked_trusted(*variable) && llvm::isAllocaPromotable(variable) &&
                (side == Side::Host || is_compilers_own(*variable) || is_soundly_used(*variable))) {
                ready.push_back(variable);
            }
        }
        if (ready.empty()) return;
        for (llvm::AllocaInst*& variable : ready) {
            const bool is_wanted = visible == Visible::All ||
                                   (visible == Visible::Pointers && variable->getAllocatedType()->isPointerTy());
            if (is_wanted && !llvm::findDVRDeclares(variable).empty()) variable = leave_visible_copy(*variable);
        }
        if (!dominators) dominators.emplace(function);
        llvm::PromoteMemToReg(ready, *dominators);
    }
}

void drop_unused_definitions(llvm::Module& module) {
    for (bool again = true; std::exchange(again, false);) {
        for (llvm::Function& function : llvm::make_early_inc_range(module)) {
            function.removeDeadConstantUsers();
            // The other members of a group, such as a class's two destructors, stand or fall together.
            const bool is_grouped = function.hasComdat() && function.getComdat()->getName() != function.getName();
            if (!function.use_empty() || is_grouped || !(function.isDiscardableIfUnused() || function.isDeclaration()))
                continue;
            function.eraseFromParent();
            again = true;
        }
    }
}

void finish_functions(llvm::Module& module, Side side) {
    for (llvm::Function* function : definitions(module)) {
        // The runtime walks frame pointers, and tells whose code a frame runs by its section.
        function->addFnAttr("frame-pointer", "all");
        function->addFnAttr("disable-tail-calls", "true");
        function->setUWTableKind(llvm::UWTableKind::Async);
        if (is_users(*function)) function->setSection(side == Side::Host ? "clinic_users_host" : "clinic_users_device");
        if (!is_users(*function) && side == Side::Device) function->setSection("clinic_library_device");
    }
    // The runtime must not come to call the program's checked copy of std::string, or its variable named `open`.
    for (llvm::GlobalValue& symbol : module.global_values()) {
        if (!symbol.isDeclaration() && !symbol.hasLocalLinkage() && !symbol.hasAppendingLinkage())
            symbol.setVisibility(llvm::GlobalValue::HiddenVisibility);
    }
}

}  // namespace clinic::compiler
