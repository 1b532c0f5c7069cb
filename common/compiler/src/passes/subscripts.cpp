#include "passes/subscripts.hpp"

#include "passes/names.hpp"

namespace clinic::compiler {
namespace {

constexpr llvm::StringLiteral kSubscriptMark = "clinic.subscript";

bool is_zero(const llvm::Value* value) {
    return isa<llvm::Constant>(value) && cast<llvm::Constant>(value)->isNullValue();
}

/// `table[0][i]` treats a table as one long row.
bool is_first_row(const llvm::GetElementPtrInst& step) {
    const llvm::Value* row = step.getPointerOperand()->stripPointerCasts();
    if (const auto* global = dyn_cast<llvm::GlobalVariable>(row);
        global != nullptr && isa<llvm::Constant>(step.getPointerOperand())) {
        return global->getValueType()->isArrayTy() && global->getValueType()->getArrayElementType()->isArrayTy() &&
               global->getValueType() != step.getSourceElementType();
    }
    const auto* outer = dyn_cast<llvm::GetElementPtrInst>(step.getPointerOperand());
    return outer != nullptr && !outer->getSourceElementType()->isStructTy() && outer->hasAllZeroIndices();
}

bool selects_member(const llvm::GetElementPtrInst& step) {
    return step.getNumIndices() == 2 && is_zero(step.getOperand(1));
}

/// The bounds of a whole object of the device's are checked at each access anyway.
bool indexes_whole_object(const llvm::GetElementPtrInst& step) {
    const llvm::Value* array = step.getPointerOperand();
    if (const auto* local = dyn_cast<llvm::AllocaInst>(array))
        return local->getAllocatedType() == step.getSourceElementType();
    const auto* global = dyn_cast<llvm::GlobalVariable>(array);
    return global != nullptr && global->getValueType() == step.getSourceElementType();
}

void check_address(Tables& tables, llvm::Instruction& access, llvm::Value* address, Side side) {
    for (auto* step = dyn_cast<llvm::GetElementPtrInst>(address); step != nullptr && selects_member(*step);
         step = dyn_cast<llvm::GetElementPtrInst>(step->getPointerOperand())) {
        if (!step->hasMetadata(kSubscriptMark) || (side == Side::Device && indexes_whole_object(*step))) continue;
        Builder builder(&access);
        llvm::Value* index = builder.CreateSExtOrTrunc(step->getOperand(2), builder.getInt64Ty());
        llvm::Value* length = builder.getInt64(step->getSourceElementType()->getArrayNumElements());
        llvm::Value* is_outside = builder.CreateICmpUGE(index, length);
        if (is_zero(is_outside)) continue;
        // The array is the innermost member that its first element lies in.
        const Name name = name_of(step->getPointerOperand(), access);
        const bool is_member = !step->getSourceElementType()->getArrayElementType()->isStructTy();
        const std::string array =
            name.member.empty() || !is_member ? name.variable : name.member.substr(name.member.rfind('.') + 1);
        llvm::Value* text = builder.CreateIntToPtr(tables.text(array), builder.getPtrTy());
        call_runtime_if(builder, is_outside, Effect::Reports, "__clinic_bad_subscript", {text, index, length});
    }
}

}  // namespace

void mark_subscripts(llvm::Function& function) {
    if (!is_users(function)) return;
    for (llvm::GetElementPtrInst* step : instructions_of<llvm::GetElementPtrInst>(function)) {
        // A last member `data[1]` stands for any length.
        if (step->getSourceElementType()->isArrayTy() && selects_member(*step) &&
            step->getSourceElementType()->getArrayNumElements() > 1 && !is_first_row(*step)) {
            step->setMetadata(kSubscriptMark, llvm::MDNode::get(function.getContext(), {}));
        }
    }
}

void check_subscripts(Tables& tables, llvm::Function& function, Side side) {
    for (llvm::Instruction* instruction : instructions_of(function)) {
        if (llvm::Value* address = llvm::getLoadStorePointerOperand(instruction))
            check_address(tables, *instruction, address, side);
        auto* call = dyn_cast<llvm::CallInst>(instruction);
        if (call != nullptr && callee_name(*call) == "__clinic_device_atomic")
            check_address(tables, *call, call->getArgOperand(0), side);
        // A block of any length may be empty, and start just past the end.
        auto* copy = dyn_cast<llvm::MemTransferInst>(instruction);
        if (copy == nullptr || !isa<llvm::Constant>(copy->getLength()) || is_zero(copy->getLength())) continue;
        check_address(tables, *copy, copy->getRawDest(), side);
        check_address(tables, *copy, copy->getRawSource(), side);
    }
}

}  // namespace clinic::compiler
