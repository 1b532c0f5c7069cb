// Which of its buffers a kernel only reads. Those cannot race within a launch, so their reads need no shadow memory.
#include <llvm/Analysis/ValueTracking.h>

#include "clinic/support/words.hpp"
#include "passes/device/steps.hpp"
#include "passes/inlining.hpp"

namespace clinic::compiler {
namespace {

constexpr std::string_view kNativesThatWriteNothing =
    "__clinic_device_barrier __clinic_device_warp __clinic_device_fence __clinic_device_group_barrier "
    "__clinic_device_cast_vote __clinic_device_count_votes __clinic_device_printf __clinic_device_assert "
    "__clinic_device_trap __clinic_device_clock __clinic_device_special __clinic_device_shared_at";

/// The address that an instruction writes to, if any. A call that may write anywhere stands for its own target.
const llvm::Value* write_target(const llvm::Instruction& instruction) {
    if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction)) return store->getPointerOperand();
    if (const auto* block = dyn_cast<llvm::MemIntrinsic>(&instruction)) return block->getRawDest();
    const auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr)
        return !isa<llvm::LoadInst>(instruction) && instruction.mayWriteToMemory() ? &instruction : nullptr;
    const llvm::Function* callee = call->getCalledFunction();
    if (callee == nullptr) return call;
    const llvm::StringRef name = callee->getName();
    if (name == "__clinic_device_atomic") return call->getArgOperand(0);
    const bool is_harmless = !callee->isDeclaration() || is_pure_call(*call) || call->isLifetimeStartOrEnd() ||
                             is_quotient(*call) || support::is_listed(name, kNativesThatWriteNothing);
    return is_harmless ? nullptr : call;
}

}  // namespace

void find_written_parameters(KernelDefinition& kernel, const llvm::SmallPtrSetImpl<llvm::Function*>& functions) {
    std::vector<bool> is_written(kernel.parameters.size());
    for (llvm::Function* function : functions) {
        for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
            const llvm::Value* target = write_target(instruction);
            if (target == nullptr) continue;
            if (!target->getType()->isPointerTy()) return;
            llvm::SmallVector<const llvm::Value*, 4> objects;
            llvm::getUnderlyingObjects(target, objects, nullptr, 0);
            for (const llvm::Value* object : objects) {
                if (isa<llvm::AllocaInst, llvm::GlobalVariable>(object)) continue;
                const auto argument = llvm::find(kernel.arguments, object);
                if (argument == kernel.arguments.end()) return;
                is_written[argument - kernel.arguments.begin()] = true;
            }
        }
    }
    for (std::size_t index = 0; index < is_written.size(); ++index)
        kernel.parameters[index].may_be_written = is_written[index] ? 1 : 0;
}

}  // namespace clinic::compiler
