// What the front end hands to the passes.
#pragma once

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace clinic::compiler {

/// The section that marks a `__managed__` variable in the IR, where Clang has no mark of its own.
inline constexpr const char* kManagedSection = "clinic_managed";

struct Translation {
    llvm::Module* module = nullptr;           ///< Unoptimised, with every access of the source. Null after an error.
    std::string triple;                       ///< Of the CPU that is to run both sides.
    std::vector<std::string> system_folders;  ///< Code from these is a library's.
};

}  // namespace clinic::compiler
