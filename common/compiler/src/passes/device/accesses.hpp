// The hooks of loads, stores, copies and atomics.
#pragma once

#include "passes/device/labels.hpp"
#include "passes/device/steps.hpp"

namespace clinic::compiler {

class Accesses {
public:
    Accesses(Tables& tables, const Twins& twins, Labels& labels) : tables_(tables), twins_(twins), labels_(labels) {}

    /// Whether memory at this address is always there and always written: the compiler's own, or a constant.
    static bool is_trusted(llvm::Value* address, std::optional<std::uint64_t> bytes, const llvm::DataLayout& layout);

    void hook_load(llvm::LoadInst& load);
    void hook_store(llvm::StoreInst& store);
    void hook_block(llvm::MemIntrinsic& block);
    void hook_atomic(llvm::CallInst& atomic);

private:
    /// Memory that an instruction touches.
    struct Target {
        llvm::Value* address = nullptr;
        llvm::Value* size = nullptr;
        const Twin* twin = nullptr;
        std::uint64_t offset = 0;     ///< In the twin's variable.
        llvm::Value* site = nullptr;  ///< Null unless the runtime must see the access.
        llvm::Value* base = nullptr;
    };

    Target target_of(llvm::Instruction& access, llvm::Value* address, llvm::Value* size, llvm::Align alignment,
                     std::uint64_t flags);
    llvm::Value* call_hook(llvm::Instruction& access, const Target& target, bool stores, llvm::Align alignment,
                           std::uint64_t flags);
    /// Calls `visit(offset, place)` for each of the twin's labels that the target covers.
    static void for_each_label(Builder& builder, const Target& target,
                               llvm::function_ref<void(std::uint64_t, llvm::Value*)> visit);
    llvm::Value* load_label(Builder& builder, const Target& target, std::uint64_t offset, std::uint64_t bytes) const;
    llvm::Value* named_label(llvm::Instruction& access, const Target& target, llvm::Value* label);

    Tables& tables_;
    const Twins& twins_;
    Labels& labels_;
};

}  // namespace clinic::compiler
