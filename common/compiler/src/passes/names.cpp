#include "passes/names.hpp"

#include <llvm/BinaryFormat/Dwarf.h>

namespace clinic::compiler {
namespace {

namespace dwarf = llvm::dwarf;
using llvm::DIType;

const DIType* unqualified(const DIType* type) {
    while (const auto* derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) {
        if (!llvm::is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                                 dwarf::DW_TAG_restrict_type},
                                derived->getTag())) {
            break;
        }
        type = derived->getBaseType();
    }
    return type;
}

const DIType* element_of(const DIType* type) {
    for (type = unqualified(type); type != nullptr && type->getTag() == dwarf::DW_TAG_array_type;) {
        type = unqualified(cast<llvm::DICompositeType>(type)->getBaseType());
    }
    return type;
}

/// Null unless the type is a pointer or a reference.
const DIType* target_of(const DIType* type) {
    const auto* pointer = llvm::dyn_cast_or_null<llvm::DIDerivedType>(unqualified(type));
    return pointer != nullptr ? pointer->getBaseType() : nullptr;
}

/// Follows an offset down into the members of a type, adding their names to `path`. Gives the type that it ends at.
const DIType* select_member(const DIType* type, std::uint64_t offset, std::string& path) {
    type = element_of(type);
    const auto* structure = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
    if (structure == nullptr || structure->getSizeInBits() == 0 || structure->getTag() == dwarf::DW_TAG_union_type)
        return type;
    const std::uint64_t bit = offset * 8 % structure->getSizeInBits();
    for (const llvm::DINode* node : structure->getElements()) {
        const auto* member = dyn_cast<llvm::DIDerivedType>(node);
        if (member == nullptr || member->getTag() != dwarf::DW_TAG_member || member->isStaticMember() ||
            bit - member->getOffsetInBits() >= member->getSizeInBits()) {
            continue;
        }
        // The insides of a library's type go by the name of the variable.
        if (member->getFilename().starts_with("/") && member->getName().size() > 1) return nullptr;
        if (!member->getName().empty()) path += '.' + member->getName().str();
        return select_member(member->getBaseType(), (bit - member->getOffsetInBits()) / 8, path);
    }
    return type;
}

/// Of the variables that hold this value, one of the function in which `user` stands is the best.
const llvm::DIVariable* variable_holding(llvm::Value* value, const llvm::Instruction& user) {
    if (isa<llvm::Constant>(value)) return nullptr;
    llvm::SmallVector<llvm::DbgVariableRecord*> records;
    llvm::findDbgValues(value, records);
    const llvm::DIVariable* best = nullptr;
    for (const llvm::DbgVariableRecord* record : records) {
        const bool is_near =
            user.getDebugLoc() && record->getDebugLoc().getInlinedAt() == user.getDebugLoc().getInlinedAt();
        if (is_near) return record->getVariable();
        best = record->getVariable();
    }
    return best;
}

struct Selected {
    Name name;
    const DIType* type = nullptr;  ///< Of what the address selects.
};

Selected select(llvm::Value* address, const llvm::Instruction& user, int depth) {
    const llvm::DataLayout& layout = user.getDataLayout();
    llvm::APInt offset(64, 0);
    Selected selected;
    Name& name = selected.name;
    // An index that varies counts as 0, which is as good for finding a member.
    for (name.base = address; auto* step = dyn_cast<llvm::GEPOperator>(name.base);
         name.base = step->getPointerOperand()) {
        llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> varying;
        step->collectOffset(layout, 64, varying, offset);
    }
    const DIType* object = nullptr;
    if (const llvm::DIVariable* variable = source_of(*name.base)) {
        name.variable = variable->getName();
        object = variable->getType();
    } else if (const llvm::DIVariable* pointer = variable_holding(name.base, user)) {
        name.variable = pointer->getName();
        object = target_of(pointer->getType());
    } else if (auto* load = dyn_cast<llvm::LoadInst>(name.base); load != nullptr && depth < 4) {
        const Selected holder = select(load->getPointerOperand(), user, depth + 1);
        name.variable = holder.name.variable + holder.name.member;
        object = target_of(holder.type);
    }
    if (const DIType* element = element_of(object)) {
        name.type = element->getName();
        name.element_bytes = element->getSizeInBits() / 8;
    }
    selected.type = select_member(object, offset.getZExtValue(), name.member);
    return selected;
}

}  // namespace

Name name_of(llvm::Value* address, const llvm::Instruction& user) {
    Name name = select(address, user, 0).name;
    // A method names its members without `this`.
    if (name.variable.starts_with("this.")) name.variable.erase(0, 5);
    return name;
}

const llvm::DIVariable* source_of(llvm::Value& storage) {
    if (const auto* global = dyn_cast<llvm::GlobalVariable>(&storage)) {
        llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> sources;
        global->getDebugInfo(sources);
        return sources.empty() || sources.front()->getVariable()->getName().empty() ? nullptr
                                                                                    : sources.front()->getVariable();
    }
    if (isa<llvm::Constant>(storage)) return nullptr;
    const llvm::TinyPtrVector<llvm::DbgVariableRecord*> declarations = llvm::findDVRDeclares(&storage);
    return declarations.empty() ? nullptr : declarations.front()->getVariable();
}

}  // namespace clinic::compiler
