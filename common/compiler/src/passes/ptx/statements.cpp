// Replaces each `asm` statement of device code with IR that does the same.
#include <llvm/IR/InlineAsm.h>

#include "passes/device/steps.hpp"
#include "passes/ptx/step.hpp"

namespace clinic::compiler {
namespace ptx {
namespace {

class AsmStatement {
public:
    /// `scopes` starts with the function's own: a register that is declared outside braces outlives its statement.
    AsmStatement(llvm::CallInst& call, Scopes& scopes)
        : call_(call), text_(*cast<llvm::InlineAsm>(call.getCalledOperand())), scopes_(scopes), builder_(&call) {}

    void replace() {
        llvm::BasicBlock* before = call_.getParent();
        llvm::BasicBlock* after = before->splitBasicBlock(&call_);
        before->getTerminator()->eraseFromParent();
        builder_.SetInsertPoint(before);
        scopes_.resize(1);
        std::erase_if(scopes_.front(), [](const auto& entry) { return entry.first.starts_with('$'); });
        bind_operands();
        try {
            for (const Statement& statement : parse(text_.getAsmString())) translate(statement);
        } catch (const NotUnderstood&) {
            give_up(builder_, "inline PTX in this form");
        }
        builder_.CreateBr(after);
        for (const auto& [name, block] : labels_) {
            if (block->getTerminator() != nullptr) continue;
            builder_.SetInsertPoint(block);
            give_up(builder_, "a PTX branch to `" + name + "`, in another asm statement");
            builder_.CreateBr(after);
        }
        builder_.SetInsertPoint(&call_);
        give_results();
    }

private:
    static void give_up(Builder& builder, const std::string& feature) {
        call_runtime(builder, "__clinic_unsupported", {builder.CreateGlobalString(feature)});
    }

    llvm::AllocaInst* new_register() { return new_local(*call_.getFunction(), builder_.getInt64Ty()); }

    llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(call_.getContext(), "", call_.getFunction()); }

    /// Operands are numbered outputs first. Clang makes an output and an input of each "+r".
    void bind_operands() {
        unsigned number = 0;
        unsigned argument = 0;
        for (const llvm::InlineAsm::ConstraintInfo& constraint : text_.ParseConstraints()) {
            if (constraint.Type == llvm::InlineAsm::isClobber) continue;
            Register& bound = scopes_.front()["$" + std::to_string(number++)] = {};
            if (!constraint.hasArg()) {
                outputs_.push_back(bound.storage = new_register());
                continue;
            }
            bound.input = call_.getArgOperand(argument++);
            if (unsigned tied = 0; !llvm::StringRef(constraint.Codes.front()).getAsInteger(10, tied))
                builder_.CreateStore(to_word(builder_, bound.input), outputs_.at(tied));
        }
    }

    void give_results() {
        const auto result = [&](std::size_t index, llvm::Type* type) {
            return from_word(builder_, builder_.CreateLoad(builder_.getInt64Ty(), outputs_[index]), type);
        };
        if (outputs_.size() == 1) call_.replaceAllUsesWith(result(0, call_.getType()));
        for (llvm::User* user : llvm::make_early_inc_range(call_.users())) {
            auto* part = cast<llvm::ExtractValueInst>(user);
            part->replaceAllUsesWith(result(part->getIndices().front(), part->getType()));
            part->eraseFromParent();
        }
        call_.eraseFromParent();
    }

    llvm::BasicBlock* block_named(const std::string& label) {
        llvm::BasicBlock*& block = labels_[label];
        return block != nullptr ? block : block = new_block();
    }

    void translate(const Statement& statement) {
        switch (statement.kind) {
            case Statement::Kind::Open: scopes_.emplace_back(); break;
            case Statement::Kind::Close: scopes_.resize(std::max<std::size_t>(scopes_.size() - 1, 1)); break;
            case Statement::Kind::Registers:
                for (const Operand& name : statement.operands)
                    scopes_.back()[name.text] = {nullptr, new_register(), statement.name.ends_with("pred")};
                break;
            case Statement::Kind::Label:
                if (!block_named(statement.name)->empty()) throw NotUnderstood();
                builder_.CreateBr(block_named(statement.name));
                builder_.SetInsertPoint(block_named(statement.name));
                break;
            case Statement::Kind::Instruction: translate_guarded(statement); break;
        }
    }

    void translate_guarded(const Statement& statement) {
        Step step(builder_, scopes_, statement);
        Value* is_run = statement.guard ? step.test(*statement.guard) : nullptr;
        const std::string label = step.opcode == "bra" ? step.operand(0).text : "";
        llvm::BasicBlock* next = is_run != nullptr || !label.empty() ? new_block() : nullptr;
        if (is_run != nullptr) {
            llvm::BasicBlock* guarded = new_block();
            builder_.CreateCondBr(is_run, guarded, next);
            builder_.SetInsertPoint(guarded);
        }
        if (label.empty()) translate_instruction(step, statement.name);
        if (next == nullptr) return;
        builder_.CreateBr(label.empty() ? next : block_named(label));
        builder_.SetInsertPoint(next);
    }

    void translate_instruction(Step& step, const std::string& name) {
        llvm::BasicBlock* block = builder_.GetInsertBlock();
        llvm::Instruction* last = block->empty() ? nullptr : &block->back();
        try {
            if (!translate_arithmetic(step) && !translate_access(step) && !translate_meeting(step) &&
                !translate_matrices(step))
                throw NotUnderstood();
            step.require_all_taken();
        } catch (const NotUnderstood&) {
            // The run ends before whatever has been made of the instruction so far.
            Builder before(block, last != nullptr ? std::next(last->getIterator()) : block->begin());
            before.SetCurrentDebugLocation(call_.getDebugLoc());
            give_up(before, "the PTX instruction `" + name + "`");
        }
    }

    llvm::CallInst& call_;
    const llvm::InlineAsm& text_;
    Scopes& scopes_;
    Builder builder_;
    std::vector<llvm::AllocaInst*> outputs_;
    std::map<std::string, llvm::BasicBlock*> labels_;
};

}  // namespace
}  // namespace ptx

void lower_inline_ptx(llvm::Function& function) {
    ptx::Scopes scopes(1);
    for (llvm::CallInst* call : instructions_of<llvm::CallInst>(function)) {
        if (call->isInlineAsm()) ptx::AsmStatement(*call, scopes).replace();
    }
}

}  // namespace clinic::compiler
