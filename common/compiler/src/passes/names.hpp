// The source's names for what an address points to, from the debug information.
#pragma once

#include "passes/ir.hpp"

namespace clinic::compiler {

struct Name {
    llvm::Value* base = nullptr;  ///< The pointer or the object from which the address was worked out.
    std::string variable;         ///< Such as `rows` or `image.rows`. Empty when it has none.
    std::string member;           ///< What the address selects in it, such as `.corner.x`.
    std::string type;             ///< Of an element.
    std::uint64_t element_bytes = 0;
};

/// `user` is the instruction that uses the address.
Name name_of(llvm::Value* address, const llvm::Instruction& user);

/// Null for a temporary, and in a library's code.
const llvm::DIVariable* source_of(llvm::Value& storage);

}  // namespace clinic::compiler
