// The labels of one function's values. A label flows wherever its value does, and the runtime hears of it only when
// the value is used: by a branch, as an address, in output, by an atomic, or by a store to global memory.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

class Labels {
public:
    /// One label for each scalar in a value.
    using List = llvm::SmallVector<llvm::Value*, 1>;

    /// `is_source` says which instructions may make a label, and so which loops need to carry one.
    Labels(llvm::Function& function, llvm::function_ref<bool(llvm::Instruction&)> is_source);

    List list_of(llvm::Value* value) const;
    llvm::Value* of(Builder& builder, llvm::Value* value) const;
    void set(llvm::Value* value, List labels) { labels_[value] = std::move(labels); }
    llvm::Value* none() const { return none_; }

    /// Either of the two, unless both are 0.
    llvm::Value* join(Builder& builder, llvm::Value* left, llvm::Value* right) const;
    void use(Builder& builder, llvm::Value* label) const;

    /// For an instruction that only computes: its result has the labels of its operands.
    void pass_on(llvm::Instruction& instruction);

    /// Labels cross a call in slots that the runtime keeps.
    void send(Builder& builder, const List& labels) const;
    List receive(Builder& builder, llvm::Type* type, unsigned& slot) const;

    /// Once every value has its labels.
    void close_loops();

private:
    llvm::Value* slot_at(Builder& builder, unsigned slot) const;
    llvm::Value* unless_masked(Builder& builder, llvm::Value* value, llvm::Value* mask) const;

    llvm::Constant* none_;
    llvm::DenseMap<llvm::Value*, List> labels_;
    std::vector<llvm::PHINode*> merges_;
};

}  // namespace clinic::compiler
