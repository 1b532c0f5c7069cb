// Gives every local variable of device code its bounds, its lifetime, and bytes that start unwritten.
#include <numeric>

#include "passes/device/steps.hpp"
#include "passes/names.hpp"
#include "passes/preparation.hpp"

namespace clinic::compiler {
namespace {

using llvm::AllocaInst;
using llvm::Instruction;

/// A twin is meant to end up in registers.
constexpr std::uint64_t kMostLabels = 256;

/// How a function uses one variable.
struct Usage {
    std::uint64_t size = 0;
    std::uint64_t granule = 8;  ///< Divides the offset and the size of each member and each access.
    llvm::SmallPtrSet<Instruction*, 16> accesses;
};

/// Calls `visit(offset, size)` for each scalar in the type, which leaves out padding.
void for_each_scalar(llvm::Type* type, std::uint64_t offset, const llvm::DataLayout& layout,
                     llvm::function_ref<void(std::uint64_t, std::uint64_t)> visit) {
    auto* structure = dyn_cast<llvm::StructType>(type);
    if (structure != nullptr && structure->hasName() && structure->getName().starts_with("union.")) {
        for (std::uint64_t byte = 0; byte < layout.getTypeAllocSize(type); ++byte) visit(offset + byte, 1);
    } else if (structure != nullptr) {
        for (unsigned index = 0; index < structure->getNumElements(); ++index)
            for_each_scalar(structure->getElementType(index),
                            offset + layout.getStructLayout(structure)->getElementOffset(index), layout, visit);
    } else if (type->isArrayTy()) {
        llvm::Type* element = type->getArrayElementType();
        for (std::uint64_t index = 0; index < type->getArrayNumElements(); ++index)
            for_each_scalar(element, offset + index * layout.getTypeAllocSize(element), layout, visit);
    } else {
        visit(offset, layout.getTypeStoreSize(type));
    }
}

/// The number of bytes that the instruction touches through this operand, if it does nothing else with it.
std::optional<std::uint64_t> bytes_touched(const llvm::Use& use) {
    auto* user = cast<Instruction>(use.getUser());
    if (isa<llvm::LoadInst>(user) || (isa<llvm::StoreInst>(user) && use.getOperandNo() == 1))
        return user->getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(user));
    const auto* block = dyn_cast<llvm::MemIntrinsic>(user);
    const auto* length = block != nullptr ? dyn_cast<llvm::ConstantInt>(block->getLength()) : nullptr;
    return length != nullptr ? std::optional(length->getZExtValue()) : std::nullopt;
}

/// False when the pointer escapes, or an access through it may lie outside the variable.
bool gather_uses(Instruction& pointer, std::uint64_t offset, Usage& usage) {
    for (llvm::Use& use : pointer.uses()) {
        auto* user = cast<Instruction>(use.getUser());
        if (user->isLifetimeStartOrEnd()) continue;
        if (auto* step = dyn_cast<llvm::GetElementPtrInst>(user)) {
            llvm::APInt further(64, 0);
            if (!step->accumulateConstantOffset(pointer.getDataLayout(), further) ||
                !gather_uses(*step, offset + further.getZExtValue(), usage))
                return false;
            continue;
        }
        const std::optional<std::uint64_t> bytes = bytes_touched(use);
        if (!bytes || *bytes > usage.size || offset > usage.size - *bytes) return false;
        usage.granule = std::gcd(usage.granule, std::gcd(offset, *bytes));
        usage.accesses.insert(user);
    }
    return true;
}

std::optional<Usage> sound_usage(AllocaInst& variable) {
    if (!variable.isStaticAlloca()) return std::nullopt;
    const llvm::DataLayout& layout = variable.getDataLayout();
    Usage usage{.size = *variable.getAllocationSize(layout)};
    if (usage.size > kMostLabels * usage.granule || !gather_uses(variable, 0, usage)) return std::nullopt;
    for_each_scalar(variable.getAllocatedType(), 0, layout, [&](std::uint64_t offset, std::uint64_t size) {
        usage.granule = std::gcd(usage.granule, std::gcd(offset, size));
    });
    if (usage.size / usage.granule > kMostLabels || may_outlive(variable, usage.accesses)) return std::nullopt;
    return usage;
}

/// The places where a variable's life starts and ends. Without marks, it lives as long as its function runs.
struct Life {
    llvm::SmallVector<Instruction*> marks;
    llvm::SmallVector<Instruction*> starts;
    llvm::SmallVector<Instruction*> ends;

    explicit Life(AllocaInst& variable) {
        for (llvm::User* user : variable.users()) {
            auto* mark = dyn_cast<llvm::LifetimeIntrinsic>(user);
            if (mark == nullptr) continue;
            marks.push_back(mark);
            (mark->getIntrinsicID() == llvm::Intrinsic::lifetime_start ? starts : ends).push_back(mark);
        }
        if (!starts.empty()) return;
        starts.push_back(variable.getNextNode());
        for (llvm::ReturnInst* end : instructions_of<llvm::ReturnInst>(*variable.getFunction())) ends.push_back(end);
    }

    void erase_marks() const {
        for (Instruction* mark : marks) mark->eraseFromParent();
    }
};

Twin make_twin(AllocaInst& variable, const Usage& usage) {
    llvm::Type* label = llvm::Type::getInt64Ty(variable.getContext());
    AllocaInst* labels = new_local(*variable.getFunction(), llvm::ArrayType::get(label, usage.size / usage.granule));
    mark_trusted(*labels);
    const Life life(variable);
    for (Instruction* start : life.starts) {
        Builder builder(start);
        mark_trusted(
            *builder.CreateMemSet(&variable, builder.getInt8(abi::kFreshByte), usage.size, variable.getAlign()));
        builder.CreateMemSet(labels, builder.getInt8(0), usage.size / usage.granule * sizeof(abi::Label),
                             labels->getAlign());
        for_each_scalar(variable.getAllocatedType(), 0, variable.getDataLayout(),
                        [&](std::uint64_t offset, std::uint64_t size) {
                            for (std::uint64_t at = offset; at < offset + size; at += usage.granule)
                                builder.CreateStore(builder.getInt64(abi::kFreshLabel),
                                                    builder.CreateConstGEP1_64(label, labels, at / usage.granule));
                        });
    }
    life.erase_marks();
    return {labels, usage.granule};
}

void hand_to_runtime(Tables& tables, AllocaInst& variable) {
    llvm::Function& function = *variable.getFunction();
    llvm::Type* pointer_type = variable.getType();
    AllocaInst* pointer = new_local(function, pointer_type);
    mark_trusted(*pointer);
    Builder(pointer->getNextNode()).CreateStore(llvm::Constant::getNullValue(pointer_type), pointer);
    llvm::Value* table =
        tables.variable(variable, abi::Storage::Local, variable.getAllocatedType(), source_of(variable));
    const Life life(variable);
    for (Instruction* start : life.starts) {
        Builder builder(start);
        llvm::Value* count = builder.CreateZExt(variable.getArraySize(), builder.getInt64Ty());
        builder.CreateStore(call_runtime(builder, "__clinic_enter_local", {table, count}, pointer_type), pointer);
    }
    for (Instruction* end : life.ends) {
        Builder builder(end);
        call_runtime(builder, "__clinic_leave_local", {builder.CreateLoad(pointer_type, pointer)});
    }
    life.erase_marks();
    for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
        auto* user = cast<Instruction>(use.getUser());
        if (auto* merge = dyn_cast<llvm::PHINode>(user)) {
            llvm::BasicBlock* from = merge->getIncomingBlock(use);
            merge->setIncomingValueForBlock(from, Builder(from->getTerminator()).CreateLoad(pointer_type, pointer));
        } else {
            use.set(Builder(user).CreateLoad(pointer_type, pointer));
        }
    }
    for (llvm::DbgVariableRecord* declaration : llvm::findDVRDeclares(&variable)) {
        declaration->replaceVariableLocationOp(&variable, pointer);
        declaration->setExpression(
            llvm::DIExpression::prepend(declaration->getExpression(), llvm::DIExpression::DerefBefore));
    }
}

/// A structure's members are loaded and stored one by one, so that each has its own label.
llvm::Value* split_load(Builder& builder, llvm::Type* type, llvm::Value* address) {
    if (!type->isAggregateType()) return builder.CreateAlignedLoad(type, address, llvm::Align(1));
    llvm::Value* whole = llvm::Constant::getNullValue(type);
    for (unsigned index = 0; index < (type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements());
         ++index) {
        llvm::Value* member = builder.CreateConstGEP2_32(type, address, 0, index);
        whole = builder.CreateInsertValue(
            whole, split_load(builder, llvm::ExtractValueInst::getIndexedType(type, index), member), index);
    }
    return whole;
}

void split_store(Builder& builder, llvm::Value* value, llvm::Value* address) {
    llvm::Type* type = value->getType();
    if (!type->isAggregateType()) return void(builder.CreateAlignedStore(value, address, llvm::Align(1)));
    for (unsigned index = 0; index < (type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements());
         ++index)
        split_store(builder, builder.CreateExtractValue(value, index),
                    builder.CreateConstGEP2_32(type, address, 0, index));
}

void split_aggregate_accesses(llvm::Function& function) {
    for (Instruction* access : instructions_of(function)) {
        llvm::Value* address = llvm::getLoadStorePointerOperand(access);
        if (address == nullptr || !llvm::getLoadStoreType(access)->isAggregateType()) continue;
        Builder builder(access);
        if (isa<llvm::LoadInst>(access)) access->replaceAllUsesWith(split_load(builder, access->getType(), address));
        if (isa<llvm::StoreInst>(access)) split_store(builder, access->getOperand(0), address);
        access->eraseFromParent();
    }
}

}  // namespace

Twins place_locals(Tables& tables, llvm::Function& function) {
    split_aggregate_accesses(function);
    Twins twins;
    std::vector<AllocaInst*> moved;
    for (AllocaInst* variable : instructions_of<AllocaInst>(function)) {
        if (is_marked_trusted(*variable)) continue;
        if (const std::optional<Usage> usage = sound_usage(*variable)) {
            twins[variable] = make_twin(*variable, *usage);
        } else {
            moved.push_back(variable);
        }
    }
    for (AllocaInst* variable : moved) hand_to_runtime(tables, *variable);
    for (AllocaInst* variable : moved) variable->eraseFromParent();
    return twins;
}

}  // namespace clinic::compiler
