#include "passes/ir.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "clinic/support/symbols.hpp"

namespace clinic::compiler {
namespace {

constexpr llvm::StringLiteral kGuardPrefix = "clinic.if.";
constexpr llvm::StringLiteral kTrustedMark = "clinic.trusted";

void expand_guarded_call(llvm::CallInst& marker) {
    llvm::Value* guard = marker.getArgOperand(0);
    llvm::Value* result = marker.getType()->isVoidTy() ? nullptr : llvm::Constant::getNullValue(marker.getType());
    if (const auto* known = dyn_cast<llvm::Constant>(guard); known == nullptr || known->isOneValue()) {
        llvm::BasicBlock* head = marker.getParent();
        llvm::MDNode* seldom = llvm::MDBuilder(marker.getContext()).createUnlikelyBranchWeights();
        Builder builder(llvm::SplitBlockAndInsertIfThen(guard, &marker, false, seldom));
        builder.SetCurrentDebugLocation(marker.getDebugLoc());
        const llvm::SmallVector<llvm::Value*> arguments(llvm::drop_begin(marker.args()));
        llvm::CallInst* call =
            call_runtime(builder, callee_name(marker).drop_front(kGuardPrefix.size()), arguments, marker.getType());
        if (result != nullptr) {
            llvm::PHINode* either = Builder(&marker).CreatePHI(marker.getType(), 2);
            either->addIncoming(result, head);
            either->addIncoming(call, call->getParent());
            result = either;
        }
    }
    if (result != nullptr) marker.replaceAllUsesWith(result);
    marker.eraseFromParent();
}

}  // namespace

std::vector<llvm::Function*> definitions(llvm::Module& module) {
    std::vector<llvm::Function*> found;
    for (llvm::Function& function : module) {
        if (!function.isDeclaration()) found.push_back(&function);
    }
    return found;
}

llvm::StringRef callee_name(const llvm::CallBase& call) {
    const auto* callee = dyn_cast<llvm::Function>(call.getCalledOperand());
    return callee != nullptr ? callee->getName() : "";
}

report::Place place_of(const llvm::Instruction& instruction) {
    const llvm::DILocation* at = instruction.getDebugLoc();
    if (at == nullptr || at->getLine() == 0) return {};
    return {as_given(at->getFilename()), static_cast<int>(at->getLine())};
}

void mark_trusted(llvm::Instruction& pointer) {
    pointer.setMetadata(kTrustedMark, llvm::MDNode::get(pointer.getContext(), {}));
}

bool is_marked_trusted(const llvm::Value& pointer) {
    const auto* instruction = dyn_cast<llvm::Instruction>(&pointer);
    return instruction != nullptr && instruction->hasMetadata(kTrustedMark);
}

llvm::AllocaInst* new_local(llvm::Function& function, llvm::Type* type) {
    return new llvm::AllocaInst(type, 0, "", function.getEntryBlock().begin());
}

llvm::CallInst* call_runtime(Builder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                             llvm::Type* result) {
    llvm::SmallVector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    auto* type = llvm::FunctionType::get(result != nullptr ? result : builder.getVoidTy(), types, false);
    llvm::CallInst* call =
        builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type), arguments);
    call->setDoesNotThrow();
    // The runtime finds a call's line from its return address.
    call->addFnAttr(llvm::Attribute::NoMerge);
    return call;
}

llvm::Value* call_runtime_if(Builder& builder, llvm::Value* guard, Effect effect, llvm::StringRef name,
                             llvm::ArrayRef<llvm::Value*> arguments, llvm::Type* result) {
    if (const auto* known = dyn_cast<llvm::Constant>(guard); known != nullptr && known->isNullValue())
        return result != nullptr ? llvm::Constant::getNullValue(result) : nullptr;
    llvm::SmallVector<llvm::Value*> all{guard->getType()->isIntegerTy(1) ? guard : builder.CreateIsNotNull(guard)};
    all.append(arguments.begin(), arguments.end());
    llvm::CallInst* marker = call_runtime(builder, (kGuardPrefix + name).str(), all, result);
    if (effect == Effect::Reports) marker->setOnlyAccessesInaccessibleMemory();
    if (effect == Effect::Reads) {
        marker->setOnlyReadsMemory();
        marker->addFnAttr(llvm::Attribute::WillReturn);
    }
    return marker;
}

bool is_guarded_call(const llvm::CallBase& call) { return callee_name(call).starts_with(kGuardPrefix); }

void expand_guarded_calls(llvm::Module& module) {
    for (llvm::Function* function : definitions(module)) {
        // Splitting a block moves what follows, so going backwards moves each instruction only once.
        const std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(*function);
        for (llvm::CallInst* call : llvm::reverse(calls)) {
            if (is_guarded_call(*call)) expand_guarded_call(*call);
        }
    }
}

void replace_with_unsupported(llvm::Instruction& instruction, llvm::StringRef feature) {
    Builder builder(&instruction);
    call_runtime(builder, "__clinic_unsupported", {builder.CreateGlobalString(feature)});
    if (!instruction.use_empty()) instruction.replaceAllUsesWith(llvm::Constant::getNullValue(instruction.getType()));
    instruction.eraseFromParent();
}

llvm::Constant* Tables::number(std::uint64_t value) const {
    return llvm::ConstantInt::get(llvm::Type::getInt64Ty(module_.getContext()), value);
}

llvm::Constant* Tables::text(llvm::StringRef text) {
    if (text.empty()) return number(0);
    llvm::Constant*& known = texts_[text];
    if (known == nullptr) known = Builder(module_.getContext()).CreateGlobalString(text, "clinic.text", 0, &module_);
    return known;
}

llvm::GlobalVariable* Tables::table(llvm::ArrayRef<llvm::Constant*> members) const {
    llvm::Constant* value = llvm::ConstantStruct::getAnon(module_.getContext(), members);
    auto* table = new llvm::GlobalVariable(module_, value->getType(), false, llvm::GlobalValue::PrivateLinkage, value,
                                           "clinic.table");
    table->setAlignment(llvm::Align(8));
    return table;
}

llvm::GlobalVariable* Tables::site(const abi::Site& description, llvm::StringRef variable, llvm::StringRef type,
                                   const report::Place& place) {
    return table({number(0), number(0), number(description.flags), number(description.alignment),
                  number(description.element_bytes), text(variable), text(type), text(place.file), number(place.line)});
}

llvm::GlobalVariable* Tables::variable(llvm::Value& storage, abi::Storage kind, llvm::Type* type,
                                       const llvm::DIVariable* source, llvm::Constant* address) {
    // Each function that uses a shared variable asks for its table.
    const auto* global = address == nullptr ? dyn_cast<llvm::GlobalVariable>(&storage) : nullptr;
    if (const auto known = variables_.find(global); known != variables_.end()) return known->second;
    llvm::Type* element = type;
    unsigned rank = 0;
    for (; element->isArrayTy(); ++rank) element = element->getArrayElementType();
    const llvm::DataLayout& layout = module_.getDataLayout();
    std::string name = source != nullptr ? source->getName().str() : "";
    report::Place place;
    if (source != nullptr) place = {as_given(source->getFilename()), static_cast<int>(source->getLine())};
    // Clang describes no variable that is only declared, as `extern __shared__` is.
    if (kind == abi::Storage::DynamicShared) name = support::short_name(storage.getName());
    llvm::GlobalVariable* made =
        table({address != nullptr ? address : number(0), number(0), number(static_cast<std::uint64_t>(kind)),
               number(layout.getTypeAllocSize(type)), number(layout.getTypeAllocSize(element)),
               number(rank == 2 ? type->getArrayElementType()->getArrayNumElements() : 0), text(name), text(place.file),
               number(place.line)});
    if (global != nullptr) variables_[global] = made;
    return made;
}

Builder& Tables::before_main() {
    if (before_main_) return *before_main_;
    llvm::LLVMContext& context = module_.getContext();
    auto* function = llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                                            llvm::GlobalValue::InternalLinkage, "clinic.start", module_);
    llvm::appendToGlobalCtors(module_, function, 0);
    Builder& builder =
        before_main_.emplace(llvm::ReturnInst::Create(context, llvm::BasicBlock::Create(context, "", function)));
    // The linker marks the ends of each section. See finish_functions.
    llvm::SmallVector<llvm::Constant*> ends;
    for (const char* section : {"clinic_users_host", "clinic_users_device", "clinic_library_device"}) {
        for (const std::string end : {"__start_", "__stop_"}) {
            auto* mark = module_.getOrInsertGlobal(end + section, builder.getInt8Ty());
            mark->setLinkage(llvm::GlobalValue::ExternalWeakLinkage);
            mark->setVisibility(llvm::GlobalValue::HiddenVisibility);
            ends.push_back(mark);
        }
    }
    call_runtime(builder, "__clinic_start_" CLINIC_VERSION, {table(ends)});
    return builder;
}

}  // namespace clinic::compiler
