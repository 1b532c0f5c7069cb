#include "passes/device/accesses.hpp"

#include <llvm/IR/PatternMatch.h>

#include "clinic_cuda/base/entry_points.h"
#include "passes/inlining.hpp"
#include "passes/names.hpp"

namespace clinic::compiler {
namespace {

using llvm::Instruction;
using llvm::Value;

std::optional<std::uint64_t> constant_value(const Value* value) {
    const auto* known = dyn_cast<llvm::ConstantInt>(value);
    return known != nullptr ? std::optional(known->getZExtValue()) : std::nullopt;
}

/// Clang sets a bit-field by loading its word, masking it, and storing it again.
bool sets_bits(llvm::LoadInst& load) {
    namespace match = llvm::PatternMatch;
    if (!load.hasOneUse() ||
        !match::match(load.user_back(), match::m_And(match::m_Specific(&load), match::m_ConstantInt())))
        return false;
    const auto* masked = load.user_back();
    if (!masked->hasOneUse()) return false;
    const Instruction* combined = masked->user_back();
    const auto* store = dyn_cast<llvm::StoreInst>(
        combined->getOpcode() == Instruction::Or && combined->hasOneUse() ? combined->user_back() : combined);
    return store != nullptr && store->getPointerOperand() == load.getPointerOperand() && store != combined;
}

Builder after(Instruction& instruction) { return {instruction.getParent(), std::next(instruction.getIterator())}; }

Value* size_of(Instruction& access) {
    return Builder(&access).getInt64(access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access)));
}

}  // namespace

bool Accesses::is_trusted(Value* address, std::optional<std::uint64_t> bytes, const llvm::DataLayout& layout) {
    llvm::APInt offset(64, 0);
    Value* object = address->stripAndAccumulateConstantOffsets(layout, offset, true);
    if (is_marked_trusted(*object)) return true;
    const auto* global = dyn_cast<llvm::GlobalVariable>(object);
    if (global == nullptr || !bytes || !(global->isConstant() || is_builtin_variable(*global))) return false;
    const std::uint64_t size = layout.getTypeAllocSize(global->getValueType());
    return *bytes <= size && offset.ule(size - *bytes);
}

Accesses::Target Accesses::target_of(Instruction& access, Value* address, Value* size, llvm::Align alignment,
                                     std::uint64_t flags) {
    Builder builder(&access);
    labels_.use(builder, labels_.of(builder, address));
    Target target{address, size};
    llvm::APInt offset(64, 0);
    const auto twin = twins_.find(address->stripAndAccumulateConstantOffsets(access.getDataLayout(), offset, true));
    if (twin != twins_.end()) {
        target.twin = &twin->second;
        target.offset = offset.getZExtValue();
    } else if (!is_trusted(address, constant_value(size), access.getDataLayout())) {
        const Name name = name_of(address, access);
        target.base = name.base;
        const bool is_whole_element = constant_value(size) == name.element_bytes;
        // No instruction of a GPU moves more than 16 bytes, whatever alignment a type declares.
        const std::uint64_t needed = std::min<std::uint64_t>(alignment.value(), 16);
        target.site = tables_.site({.flags = flags, .alignment = needed, .element_bytes = name.element_bytes},
                                   name.variable, is_whole_element ? name.type : "", place_of(access));
    }
    return target;
}

/// A load's hook gives the value's label, or for a copy only whether any part has one.
Value* Accesses::call_hook(Instruction& access, const Target& target, bool stores, llvm::Align alignment,
                           std::uint64_t flags) {
    if (target.site == nullptr) return labels_.none();
    Builder builder(&access);
    const std::string name = stores ? "__clinic_store" : "__clinic_load";
    llvm::Type* result = stores ? nullptr : builder.getInt64Ty();
    const std::uint64_t size = constant_value(target.size).value_or(0);
    if (llvm::isPowerOf2_64(size) && size <= 16 && alignment.value() <= size && (flags & abi::kVolatile) == 0)
        return call_runtime(builder, name + std::to_string(size), {target.address, target.site, target.base}, result);
    return call_runtime(builder, name, {target.address, target.site, target.base, target.size}, result);
}

void Accesses::for_each_label(Builder& builder, const Target& target,
                              llvm::function_ref<void(std::uint64_t, Value*)> visit) {
    for (std::uint64_t offset = 0; offset < constant_value(target.size); offset += target.twin->granule)
        visit(offset, builder.CreateConstGEP1_64(builder.getInt64Ty(), target.twin->labels,
                                                 (target.offset + offset) / target.twin->granule));
}

Value* Accesses::load_label(Builder& builder, const Target& target, std::uint64_t offset, std::uint64_t bytes) const {
    const std::uint64_t granule = target.twin->granule;
    Value* label = labels_.none();
    for (std::uint64_t index = (target.offset + offset) / granule; index * granule < target.offset + offset + bytes;
         ++index) {
        label = labels_.join(
            builder, label,
            builder.CreateLoad(builder.getInt64Ty(),
                               builder.CreateConstGEP1_64(builder.getInt64Ty(), target.twin->labels, index)));
    }
    return label;
}

/// The first to read a variable's unwritten bytes gives them their label, so that a finding names that line.
Value* Accesses::named_label(Instruction& access, const Target& target, Value* label) {
    Builder builder(&access);
    const Name name = name_of(target.address, access);
    const bool is_array = cast<llvm::AllocaInst>(name.base)->getAllocatedType()->isArrayTy() && name.element_bytes != 0;
    const std::string element = is_array ? "[" + std::to_string(target.offset / name.element_bytes) + "]" : "";
    const std::string variable =
        name.variable.empty() ? "" : name.variable + element + (isa<llvm::LoadInst>(access) ? name.member : "");
    Value* site = builder.CreatePtrToInt(tables_.site({}, variable, "", place_of(access)), builder.getInt64Ty());
    return builder.CreateSelect(builder.CreateICmpEQ(label, builder.getInt64(abi::kFreshLabel)), site, label);
}

void Accesses::hook_load(llvm::LoadInst& load) {
    const std::uint64_t flags =
        (load.isVolatile() ? abi::kVolatile : std::uint64_t{0}) | (sets_bits(load) ? abi::kSetsBits : std::uint64_t{0});
    const Target target = target_of(load, load.getPointerOperand(), size_of(load), load.getAlign(), flags);
    Value* label = call_hook(load, target, false, load.getAlign(), flags);
    Builder builder(&load);
    if (target.twin != nullptr)
        label = named_label(load, target, load_label(builder, target, 0, *constant_value(target.size)));
    if (label != labels_.none() && (flags & abi::kSetsBits) == 0) labels_.set(&load, {label});
    // The hook has judged the address, and the CPU must not trip over it.
    if (target.site != nullptr) load.setAlignment(llvm::Align(1));
    // These stay the same for as long as a thread lives.
    if (is_builtin_variable(*load.getPointerOperand()->stripInBoundsConstantOffsets()))
        load.setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(load.getContext(), {}));
}

void Accesses::hook_store(llvm::StoreInst& store) {
    const bool copies_member = isa<llvm::ExtractValueInst>(store.getValueOperand()) &&
                               !isa<llvm::IntrinsicInst>(cast<llvm::User>(store.getValueOperand())->getOperand(0));
    const std::uint64_t flags =
        (store.isVolatile() ? abi::kVolatile : std::uint64_t{0}) | (copies_member ? abi::kCopy : std::uint64_t{0});
    const Target target = target_of(store, store.getPointerOperand(), size_of(store), store.getAlign(), flags);
    call_hook(store, target, true, store.getAlign(), flags);
    Builder builder = after(store);
    builder.SetCurrentDebugLocation(store.getDebugLoc());
    Value* label = labels_.of(builder, store.getValueOperand());
    if (target.twin != nullptr) {
        for_each_label(builder, target, [&](std::uint64_t, Value* place) { builder.CreateStore(label, place); });
    } else if (target.site != nullptr) {
        call_runtime_if(builder, label, Effect::Any, "__clinic_stored_label",
                        {target.address, target.site, target.size, label});
        store.setAlignment(llvm::Align(1));
    } else if (!store.isVolatile()) {
        // What is stored in the compiler's own memory is on its way to the runtime, unless it is for the debugger.
        labels_.use(builder, label);
    }
}

void Accesses::hook_block(llvm::MemIntrinsic& block) {
    if (is_marked_trusted(block)) return;
    Builder builder(&block);
    labels_.use(builder, labels_.of(builder, block.getLength()));
    Value* size = builder.CreateZExt(block.getLength(), builder.getInt64Ty());
    const std::uint64_t flags = abi::kCopy | (block.isVolatile() ? abi::kVolatile : std::uint64_t{0});
    Target from;
    Value* has_labels = labels_.none();
    if (auto* copy = dyn_cast<llvm::MemTransferInst>(&block)) {
        from = target_of(block, copy->getRawSource(), size, copy->getSourceAlign().valueOrOne(), flags);
        has_labels = call_hook(block, from, false, copy->getSourceAlign().valueOrOne(), flags);
        if (from.site != nullptr) copy->setSourceAlignment(llvm::Align(1));
    }
    const Target to = target_of(block, block.getRawDest(), size, block.getDestAlign().valueOrOne(), flags);
    call_hook(block, to, true, block.getDestAlign().valueOrOne(), flags);
    if (to.site != nullptr) block.setDestAlignment(llvm::Align(1));

    Builder later = after(block);
    later.SetCurrentDebugLocation(block.getDebugLoc());
    const auto label_at = [&](std::uint64_t offset, std::uint64_t bytes) -> Value* {
        if (from.twin != nullptr) {
            Value* label = load_label(builder, from, offset, bytes);
            return to.twin != nullptr ? label : named_label(block, from, label);
        }
        if (from.site == nullptr) return labels_.none();
        Value* address = builder.CreatePtrAdd(from.address, builder.getInt64(offset));
        return call_runtime_if(builder, has_labels, Effect::Reads, "__clinic_label_at",
                               {address, from.site, builder.getInt64(bytes)}, builder.getInt64Ty());
    };
    if (to.twin != nullptr) {
        for_each_label(later, to, [&](std::uint64_t offset, Value* place) {
            later.CreateStore(label_at(offset, to.twin->granule), place);
        });
    } else if (to.site != nullptr && from.twin != nullptr) {
        for_each_label(later, from, [&](std::uint64_t offset, Value*) {
            Value* label = label_at(offset, from.twin->granule);
            call_runtime_if(later, label, Effect::Any, "__clinic_stored_label",
                            {later.CreatePtrAdd(to.address, later.getInt64(offset)), to.site,
                             later.getInt64(from.twin->granule), label});
        });
    } else if (to.site != nullptr && from.site != nullptr) {
        call_runtime_if(later, has_labels, Effect::Any, "__clinic_copied_labels", {to.address, from.address, size});
    }
}

void Accesses::hook_atomic(llvm::CallInst& atomic) {
    using __clinic::AtomicOp;
    using __clinic::AtomicType;
    Builder builder(&atomic);
    Value* address = atomic.getArgOperand(0);
    for (Value* argument : atomic.args()) labels_.use(builder, labels_.of(builder, argument));
    const Name name = name_of(address, atomic);
    Value* site =
        tables_.site({.alignment = 1, .element_bytes = name.element_bytes}, name.variable, "", place_of(atomic));
    const auto is = [&](unsigned index, auto wanted) {
        return constant_value(atomic.getArgOperand(index)) == static_cast<std::uint64_t>(wanted);
    };
    const bool is_used = is_looked_at(atomic);
    const bool only_counts = !is_used && is(3, AtomicOp::Add) && (is(4, AtomicType::I32) || is(4, AtomicType::U32)) &&
                             is(5, __clinic::Scope::Device);
    Value* old = builder.getInt64(0);
    if (only_counts) {
        call_runtime(builder, "__clinic_count", {address, site, name.base, atomic.getArgOperand(1)});
    } else {
        const auto word = [&](unsigned index) {
            return builder.CreateZExt(atomic.getArgOperand(index), builder.getInt64Ty());
        };
        old = call_runtime(
            builder, "__clinic_atomic",
            {address, site, name.base, word(1), word(2), word(3), word(4), word(5), builder.getInt64(is_used)},
            atomic.getType());
    }
    atomic.replaceAllUsesWith(old);
    atomic.eraseFromParent();
}

}  // namespace clinic::compiler
