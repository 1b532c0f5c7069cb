#include "passes/device/labels.hpp"

namespace clinic::compiler {
namespace {

using llvm::Value;

unsigned scalar_count(llvm::Type* type) {
    if (type->isArrayTy()) return type->getArrayNumElements() * scalar_count(type->getArrayElementType());
    if (!type->isStructTy()) return type->isVoidTy() ? 0 : 1;
    unsigned count = 0;
    for (llvm::Type* member : type->subtypes()) count += scalar_count(member);
    return count;
}

/// How many scalars come before the member that these indices select.
unsigned scalars_before(llvm::Type* type, llvm::ArrayRef<unsigned> indices) {
    unsigned count = 0;
    for (const unsigned index : indices) {
        for (unsigned earlier = 0; earlier < index; ++earlier)
            count += scalar_count(llvm::ExtractValueInst::getIndexedType(type, earlier));
        type = llvm::ExtractValueInst::getIndexedType(type, index);
    }
    return count;
}

}  // namespace

Labels::Labels(llvm::Function& function, llvm::function_ref<bool(llvm::Instruction&)> is_source)
    : none_(llvm::ConstantInt::get(llvm::Type::getInt64Ty(function.getContext()), 0)) {
    llvm::SmallVector<Value*> open;
    for (llvm::Argument& parameter : function.args()) open.push_back(&parameter);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (is_source(instruction)) open.push_back(&instruction);
    }
    llvm::SmallPtrSet<Value*, 32> reached(llvm::from_range, open);
    while (!open.empty()) {
        for (llvm::User* user : open.pop_back_val()->users()) {
            if (isa<llvm::LoadInst>(user) || !reached.insert(user).second) continue;
            open.push_back(user);
            if (auto* merge = dyn_cast<llvm::PHINode>(user)) merges_.push_back(merge);
        }
    }
    for (llvm::PHINode* merge : merges_) {
        List& labels = labels_[merge];
        for (unsigned count = scalar_count(merge->getType()); count > 0; --count)
            labels.push_back(Builder(merge).CreatePHI(none_->getType(), merge->getNumIncomingValues()));
    }
}

Labels::List Labels::list_of(Value* value) const {
    const auto known = labels_.find(value);
    return known != labels_.end() ? known->second : List(scalar_count(value->getType()), none_);
}

Value* Labels::of(Builder& builder, Value* value) const {
    Value* joined = none_;
    for (Value* label : labels_.lookup(value)) joined = join(builder, joined, label);
    return joined;
}

/// The left one wins, so that a finding names the first unwritten operand.
Value* Labels::join(Builder& builder, Value* left, Value* right) const {
    if (left == none_ || left == right) return right;
    return right == none_ ? left : builder.CreateSelect(builder.CreateIsNull(left), right, left);
}

void Labels::use(Builder& builder, Value* label) const {
    call_runtime_if(builder, label, Effect::Reports, "__clinic_use", {label});
}

/// An integer that is multiplied or masked by a sound zero has no say in the result.
Value* Labels::unless_masked(Builder& builder, Value* value, Value* mask) const {
    Value* label = of(builder, value);
    if (label == none_) return none_;
    Value* is_masked = builder.CreateAnd(builder.CreateIsNull(mask), builder.CreateIsNull(of(builder, mask)));
    return is_masked == builder.getFalse() ? label : builder.CreateSelect(is_masked, none_, label);
}

void Labels::pass_on(llvm::Instruction& instruction) {
    if (llvm::none_of(instruction.operand_values(), [&](Value* operand) { return labels_.contains(operand); })) return;
    Builder builder(&instruction);
    if (auto* extract = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
        const List whole = list_of(extract->getAggregateOperand());
        const auto* first =
            whole.begin() + scalars_before(extract->getAggregateOperand()->getType(), extract->getIndices());
        return set(extract, List(first, first + scalar_count(extract->getType())));
    }
    if (auto* insert = dyn_cast<llvm::InsertValueInst>(&instruction)) {
        List whole = list_of(insert->getAggregateOperand());
        llvm::copy(list_of(insert->getInsertedValueOperand()),
                   whole.begin() + scalars_before(insert->getType(), insert->getIndices()));
        return set(insert, std::move(whole));
    }
    const auto* checked = dyn_cast<llvm::WithOverflowInst>(&instruction);
    const unsigned operation = checked != nullptr ? unsigned{checked->getBinaryOp()} : instruction.getOpcode();
    Value* label = none_;
    if (auto* choice = dyn_cast<llvm::SelectInst>(&instruction);
        choice != nullptr && choice->getCondition()->getType()->isIntegerTy()) {
        Value* if_true = of(builder, choice->getTrueValue());
        Value* if_false = of(builder, choice->getFalseValue());
        label = join(builder, of(builder, choice->getCondition()),
                     if_true == if_false ? if_true : builder.CreateSelect(choice->getCondition(), if_true, if_false));
    } else if ((operation == llvm::Instruction::Mul || operation == llvm::Instruction::And) &&
               instruction.getOperand(0)->getType()->isIntegerTy()) {
        Value* left = instruction.getOperand(0);
        Value* right = instruction.getOperand(1);
        label = join(builder, unless_masked(builder, left, right), unless_masked(builder, right, left));
    } else {
        for (Value* operand : instruction.operand_values()) label = join(builder, label, of(builder, operand));
    }
    if (label != none_) set(&instruction, List(scalar_count(instruction.getType()), label));
}

Value* Labels::slot_at(Builder& builder, unsigned slot) const {
    llvm::GlobalVariable* slots = builder.GetInsertBlock()->getModule()->getOrInsertGlobal(
        "__clinic_labels", llvm::ArrayType::get(none_->getType(), abi::kLabelSlots));
    slots->setThreadLocalMode(llvm::GlobalValue::InitialExecTLSModel);
    return builder.CreateConstGEP1_32(none_->getType(), slots, slot % abi::kLabelSlots);
}

void Labels::send(Builder& builder, const List& labels) const {
    if (labels.size() > abi::kLabelSlots) {
        call_runtime(builder, "__clinic_unsupported",
                     {builder.CreateGlobalString("a device function that returns more than 1024 numbers")});
    }
    for (unsigned slot = 0; slot < labels.size(); ++slot) builder.CreateStore(labels[slot], slot_at(builder, slot));
}

Labels::List Labels::receive(Builder& builder, llvm::Type* type, unsigned& slot) const {
    List labels;
    for (unsigned count = scalar_count(type); count > 0; --count)
        labels.push_back(builder.CreateLoad(none_->getType(), slot_at(builder, slot++)));
    return labels;
}

void Labels::close_loops() {
    for (llvm::PHINode* merge : merges_) {
        for (unsigned way = 0; way < merge->getNumIncomingValues(); ++way) {
            const List incoming = list_of(merge->getIncomingValue(way));
            for (const auto [label, value] : llvm::zip(labels_[merge], incoming))
                cast<llvm::PHINode>(label)->addIncoming(value, merge->getIncomingBlock(way));
        }
    }
}

}  // namespace clinic::compiler
