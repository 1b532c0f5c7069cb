// One walk over a function, which gives each instruction its hook or its labels.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/device/accesses.hpp"
#include "passes/inlining.hpp"

namespace clinic::compiler {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

constexpr llvm::StringLiteral kWarpOperation = "__clinic_device_warp";
constexpr unsigned kWarpValueArgument = 2;

bool is_runtime_call(const CallInst& call) {
    const llvm::Function* callee = call.getCalledFunction();
    return callee != nullptr && (callee->isIntrinsic() || is_native(*callee) || is_guarded_call(call));
}

bool may_make_label(Instruction& instruction) {
    if (auto* load = dyn_cast<llvm::LoadInst>(&instruction)) {
        const llvm::DataLayout& layout = load->getDataLayout();
        return !Accesses::is_trusted(load->getPointerOperand(), layout.getTypeStoreSize(load->getType()), layout);
    }
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call != nullptr && !is_pure_call(*call) && (!is_runtime_call(*call) || callee_name(*call) == kWarpOperation);
}

/// A kernel's arguments come from the host, and its one parameter is the list of them.
bool is_kernel_entry(const llvm::Function& function) {
    return function.arg_size() == 1 &&
           llvm::any_of(function.getArg(0)->users(), [](const llvm::User* user) { return is_marked_trusted(*user); });
}

class Instrumenter {
public:
    Instrumenter(Tables& tables, llvm::Function& function, const Twins& twins)
        : tables_(tables), function_(function), labels_(function, may_make_label), accesses_(tables, twins, labels_) {}

    void run() {
        // In this order a value comes before its uses, except around a loop.
        std::vector<Instruction*> instructions;
        for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function_)) {
            for (Instruction& instruction : *block) instructions.push_back(&instruction);
        }
        Builder builder(&function_.getEntryBlock().front());
        unsigned slot = 0;
        for (llvm::Argument& parameter : function_.args()) {
            if (!is_kernel_entry(function_))
                labels_.set(&parameter, labels_.receive(builder, parameter.getType(), slot));
        }
        for (Instruction* instruction : instructions) visit(*instruction);
        labels_.close_loops();
        for (CallInst* quotient : quotients_) {
            quotient->replaceAllUsesWith(quotient->getArgOperand(0));
            quotient->eraseFromParent();
        }
    }

private:
    void visit(Instruction& instruction) {
        if (isa<llvm::PHINode>(instruction)) return;
        Builder builder(&instruction);
        if (auto* load = dyn_cast<llvm::LoadInst>(&instruction)) return accesses_.hook_load(*load);
        if (auto* store = dyn_cast<llvm::StoreInst>(&instruction)) return accesses_.hook_store(*store);
        if (auto* block = dyn_cast<llvm::MemIntrinsic>(&instruction)) return accesses_.hook_block(*block);
        if (auto* call = dyn_cast<CallInst>(&instruction)) return visit_call(builder, *call);
        if (auto* end = dyn_cast<llvm::ReturnInst>(&instruction)) {
            if (end->getReturnValue() != nullptr) labels_.send(builder, labels_.list_of(end->getReturnValue()));
        } else if (instruction.isTerminator()) {
            use_operands(builder, instruction);
        } else {
            labels_.pass_on(instruction);
        }
    }

    void visit_call(Builder& builder, CallInst& call) {
        const llvm::StringRef name = callee_name(call);
        if (is_guarded_call(call)) return;
        if (is_pure_call(call)) return labels_.pass_on(call);
        if (name == "__clinic_device_atomic") return accesses_.hook_atomic(call);
        if (is_quotient(call)) return label_quotient(builder, call);
        if (is_runtime_call(call) && name != kWarpOperation) return use_operands(builder, call);

        Labels::List sent;
        for (llvm::Use& argument : call.args()) {
            if (name != kWarpOperation || argument.getOperandNo() == kWarpValueArgument) {
                sent.append(labels_.list_of(argument));
            } else {
                labels_.use(builder, labels_.of(builder, argument));
            }
        }
        if (call.isIndirectCall()) {
            labels_.use(builder, labels_.of(builder, call.getCalledOperand()));
            call_runtime(builder, "__clinic_check_callee", {call.getCalledOperand()});
        }
        labels_.send(builder, sent);
        builder.SetInsertPoint(call.getNextNode());
        unsigned slot = 0;
        labels_.set(&call, labels_.receive(builder, call.getType(), slot));
    }

    void label_quotient(Builder& builder, CallInst& quotient) {
        Value* site = builder.CreatePtrToInt(tables_.site({.flags = abi::kQuotient}, "", "", place_of(quotient)),
                                             builder.getInt64Ty());
        // A divisor that is itself undefined is the earlier fault.
        Value* earlier = labels_.of(builder, quotient.getArgOperand(0));
        Value* is_first = builder.CreateAnd(quotient.getArgOperand(1), builder.CreateIsNull(earlier));
        labels_.set(&quotient, {builder.CreateSelect(is_first, site, earlier)});
        quotients_.push_back(&quotient);
    }

    void use_operands(Builder& builder, Instruction& instruction) const {
        Value* label = labels_.none();
        for (Value* operand : instruction.operand_values())
            label = labels_.join(builder, label, labels_.of(builder, operand));
        labels_.use(builder, label);
    }

    Tables& tables_;
    llvm::Function& function_;
    Labels labels_;
    Accesses accesses_;
    std::vector<CallInst*> quotients_;
};

}  // namespace

void instrument(Tables& tables, llvm::Function& function, const Twins& twins) {
    Instrumenter(tables, function, twins).run();
}

}  // namespace clinic::compiler
