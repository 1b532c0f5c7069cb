// The hooks of a program that is built for counting: its way through branches, loops and calls, and its arithmetic.
// They go in last and keep nothing in the thread's registers, so the program is checked just as it is without them.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Support/xxhash.h>

#include "clinic/support/words.hpp"
#include "passes/device/steps.hpp"
#include "passes/inlining.hpp"

namespace clinic::compiler {
namespace {

using llvm::Instruction;

constexpr llvm::StringLiteral kBranchMark = "clinic.branch";

/// Clang numbers the ways out of a scope in a variable that has no name, and switches on it.
bool leaves_scope(llvm::SwitchInst& choice) {
    auto* load = dyn_cast<llvm::LoadInst>(choice.getCondition());
    auto* variable = load != nullptr ? dyn_cast<llvm::AllocaInst>(load->getPointerOperand()) : nullptr;
    return variable != nullptr && llvm::findDVRDeclares(variable).empty();
}

/// The number of the block that comes next, so that two cases with one body are one way.
llvm::Value* way_of(Builder& builder, Instruction& branch) {
    auto* choice = dyn_cast<llvm::SwitchInst>(&branch);
    if (choice == nullptr)
        return builder.CreateZExt(cast<llvm::BranchInst>(branch).getCondition(), builder.getInt64Ty());
    const auto number_of = [&](llvm::BasicBlock* block) {
        // A label with no statement of its own leads straight to the next.
        for (unsigned hop = 0; hop < choice->getNumCases() && block->size() == 1 && block->getUniqueSuccessor(); ++hop)
            block = block->getUniqueSuccessor();
        return builder.getInt64(block->getNumber());
    };
    llvm::Value* way = number_of(choice->getDefaultDest());
    for (const auto& each : choice->cases()) {
        way = builder.CreateSelect(builder.CreateICmpEQ(choice->getCondition(), each.getCaseValue()),
                                   number_of(each.getCaseSuccessor()), way);
    }
    return way;
}

std::uint64_t float_operations_of(const Instruction& instruction) {
    if (isa<llvm::BinaryOperator>(instruction)) return instruction.getType()->isFloatingPointTy() ? 1 : 0;
    const auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr || !is_pure_call(*call)) return 0;
    std::uint64_t count = 0;
    for (const Instruction& each : llvm::instructions(*call->getCalledFunction())) count += float_operations_of(each);
    llvm::StringRef name = callee_name(*call);
    if (!name.consume_front("__clinic_math_device_")) name.consume_front("__clinic_math_");
    if (support::is_listed(name, "fma fmaf odd_fma") ||
        support::starts_with_any(name, "llvm.fma. llvm.fmuladd. fma_ fmaf_"))
        return 2;
    const bool is_one = support::starts_with_any(name, "fadd_ fsub_ fmul_ fdiv dadd_ dsub_ dmul_ ddiv_");
    return is_one ? 1 : count;
}

class CountingHooks {
public:
    void add_to(llvm::Function& function) {
        const llvm::DominatorTree dominators(function);
        const llvm::LoopInfo loops(dominators);
        llvm::SmallPtrSet<const llvm::Loop*, 8> followed_loops;
        std::uint64_t point = llvm::xxh3_64bits(function.getName());
        const auto announce = [&](Builder& builder, abi::Flow kind, unsigned depth, llvm::Value* way = nullptr) {
            call_runtime(builder, "__clinic_flow",
                         {builder.getInt64(static_cast<std::uint64_t>(kind)), builder.getInt64(++point),
                          builder.getInt64(depth), way != nullptr ? way : builder.getInt64(0)});
        };
        for (Instruction* instruction : instructions_of(function)) {
            if (!leads_to_branch(*instruction)) continue;
            const llvm::Loop* loop = loops.getLoopFor(instruction->getParent());
            const unsigned depth = loop != nullptr ? loop->getLoopDepth() : 0;
            Builder builder(instruction);
            if (instruction->isTerminator()) {
                announce(builder, abi::Flow::Branch, depth, way_of(builder, *instruction));
            } else {
                announce(builder, abi::Flow::Call, depth);
                builder.SetInsertPoint(instruction->getNextNode());
                announce(builder, abi::Flow::Return, depth);
            }
            for (; loop != nullptr && followed_loops.insert(loop).second; loop = loop->getParentLoop()) {
                Builder at_start(&*loop->getHeader()->getFirstInsertionPt());
                announce(at_start, abi::Flow::Round, loop->getLoopDepth() - 1);
            }
        }
        for (llvm::BasicBlock& block : function) count_arithmetic(block);
    }

private:
    static void count_arithmetic(llvm::BasicBlock& block) {
        std::uint64_t count = 0;
        for (const Instruction& instruction : block) count += float_operations_of(instruction);
        Builder builder(block.getTerminator());
        if (count != 0) call_runtime(builder, "__clinic_float_operations", {builder.getInt64(count)});
    }

    /// Whether it is a branch of the user's, or a call that may come to one.
    bool leads_to_branch(const Instruction& instruction) {
        const auto* call = dyn_cast<llvm::CallInst>(&instruction);
        if (call == nullptr) return instruction.hasMetadata(kBranchMark);
        const llvm::Function* callee = call->getCalledFunction();
        if (callee == nullptr) return true;
        if (callee->isIntrinsic() || is_native(*callee) || is_guarded_call(*call)) return false;
        // A function of another file is taken to have branches, and so is one that is still being searched.
        const auto [known, is_new] = has_branches_.try_emplace(callee, true);
        if (is_new && !callee->isDeclaration()) {
            known->second = llvm::any_of(llvm::instructions(*callee),
                                         [&](const Instruction& each) { return leads_to_branch(each); });
        }
        return known->second;
    }

    std::map<const llvm::Function*, bool> has_branches_;
};

}  // namespace

void mark_users_branches(llvm::Function& function) {
    if (!is_users(function)) return;
    for (llvm::BasicBlock& block : function) {
        Instruction* end = block.getTerminator();
        auto* choice = dyn_cast<llvm::SwitchInst>(end);
        const auto* branch = dyn_cast<llvm::BranchInst>(end);
        if (choice != nullptr ? !leaves_scope(*choice) : branch != nullptr && branch->isConditional())
            end->setMetadata(kBranchMark, llvm::MDNode::get(end->getContext(), {}));
    }
}

void add_counting_hooks(llvm::Module& module) {
    CountingHooks hooks;
    for (llvm::Function* function : definitions(module)) {
        if (!is_pure(*function)) hooks.add_to(*function);
    }
}

}  // namespace clinic::compiler
