#include "passes/host_order.hpp"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "clinic/support/words.hpp"

namespace clinic::compiler {
namespace {

using llvm::CallBase;
using llvm::Instruction;
using llvm::Value;

/// Their first argument is the object at which threads meet.
constexpr std::string_view kMeetings =
    "pthread_mutex_ pthread_rwlock_ pthread_spin_ pthread_barrier_wait pthread_once sem_ mtx_ omp_set_ omp_unset_ "
    "omp_test_";

Instruction* just_after(Instruction& instruction) {
    auto* invoke = dyn_cast<llvm::InvokeInst>(&instruction);
    if (invoke == nullptr) return instruction.getNextNode();
    return &*llvm::SplitEdge(invoke->getParent(), invoke->getNormalDest())->getFirstInsertionPt();
}

void acquire_after(Instruction& instruction, Value* object, llvm::StringRef first_call = "") {
    Builder builder(just_after(instruction));
    if (!first_call.empty()) call_runtime(builder, first_call, {});
    call_runtime(builder, "__clinic_host_acquire", {object});
}

void release_before(Instruction& instruction, Value* object) {
    Builder builder(&instruction);
    call_runtime(builder, "__clinic_host_release", {object});
}

/// All of OpenMP's meetings count as one object's, which orders more than they do and so blames no one wrongly.
void hook_open_mp(CallBase& call, llvm::SmallPtrSetImpl<llvm::Function*>& bodies) {
    Builder builder(&call);
    Value* all = llvm::ConstantPointerNull::get(builder.getPtrTy());
    const bool forks = callee_name(call).starts_with("__kmpc_fork_");
    if (forks) call_runtime(builder, "__clinic_host_enter_parallel", {});
    release_before(call, all);
    acquire_after(call, all, forks ? "__clinic_host_leave_parallel" : "");
    for (Value* argument : call.args()) {
        auto* body = dyn_cast<llvm::Function>(argument);
        if (body == nullptr || body->isDeclaration() || !bodies.insert(body).second) continue;
        builder.SetInsertPointPastAllocas(body);
        builder.SetCurrentDebugLocation({});
        call_runtime(builder, "__clinic_host_acquire", {all});
        for (llvm::ReturnInst* end : instructions_of<llvm::ReturnInst>(*body)) release_before(*end, all);
    }
}

Value* meeting_place(Instruction& instruction) {
    if (auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction)) return update->getPointerOperand();
    if (auto* swap = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) return swap->getPointerOperand();
    if (Value* address = llvm::getLoadStorePointerOperand(&instruction)) {
        // Older programs wait on a volatile flag.
        const bool is_flag = instruction.isAtomic() || (instruction.isVolatile() && !is_marked_trusted(*address));
        return is_flag ? address : nullptr;
    }
    auto* call = dyn_cast<CallBase>(&instruction);
    if (call == nullptr || call->arg_empty() || !call->getArgOperand(0)->getType()->isPointerTy()) return nullptr;
    const llvm::StringRef name = callee_name(*call);
    if (support::starts_with_any(name, kMeetings)) return call->getArgOperand(0);
    if (name.starts_with("pthread_cond_") && name.ends_with("wait")) return call->getArgOperand(1);
    // The mutex is the first member of the std::unique_lock that it is given.
    if (name.starts_with("_ZNSt18condition_variable4wait") && call->getCalledFunction()->isDeclaration())
        return Builder(call).CreateLoad(call->getArgOperand(1)->getType(), call->getArgOperand(1));
    return nullptr;
}

bool leads_to_compare(const Value& value, llvm::SmallPtrSetImpl<const Value*>& seen) {
    return seen.insert(&value).second && llvm::any_of(value.users(), [&](const llvm::User* user) {
               if (const auto* swap = dyn_cast<llvm::AtomicCmpXchgInst>(user))
                   return swap->getCompareOperand() == &value;
               return isa<llvm::PHINode, llvm::CastInst>(user) && leads_to_compare(*user, seen);
           });
}

}  // namespace

void hook_host_meetings(llvm::Module& module) {
    llvm::SmallPtrSet<llvm::Function*, 4> parallel_bodies;
    for (llvm::Function* function : definitions(module)) {
        for (Instruction* instruction : instructions_of(*function)) {
            auto* call = dyn_cast<CallBase>(instruction);
            if (call != nullptr && callee_name(*call).starts_with("__kmpc_")) hook_open_mp(*call, parallel_bodies);
            Value* object = meeting_place(*instruction);
            if (object == nullptr) continue;
            if (!isa<llvm::LoadInst>(instruction)) release_before(*instruction, object);
            if (!isa<llvm::StoreInst>(instruction)) acquire_after(*instruction, object);
        }
    }
}

void mark_per_thread_calls(llvm::Module& module) {
    if (module.getNamedGlobal("__clinic_per_thread") == nullptr) return;
    for (llvm::Function* function : definitions(module)) {
        for (CallBase* call : instructions_of<CallBase>(*function)) {
            if (!support::starts_with_any(callee_name(*call), "cuda __clinic_launch")) continue;
            Builder builder(call);
            call_runtime(builder, "__clinic_default_is_per_thread", {builder.getInt64(1)});
            builder.SetInsertPoint(just_after(*call));
            call_runtime(builder, "__clinic_default_is_per_thread", {builder.getInt64(0)});
        }
    }
}

bool seeds_compare_and_swap(const Instruction& load) {
    llvm::SmallPtrSet<const Value*, 8> seen;
    return leads_to_compare(load, seen);
}

}  // namespace clinic::compiler
