// The C++ compiler that builds users' code, and the flags that make it report each access.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "clinic/support/words.hpp"

namespace clinic::toolchain {

struct Compiler {
    std::string path;
    std::string identity;  ///< Changes when the compiler is replaced.
    bool is_clang = false;
    int version = 0;
};

/// Says what is wrong when there is no compiler that will do.
std::optional<std::string> missing_compiler();
/// Throws std::runtime_error with that sentence.
Compiler find_compiler();

/// The libc and libstdc++ functions that the runtime stands in for.
support::Words wrapped_functions();

/// For every compiler step of a source in `language`, "c" or "c++". The compiler itself comes first.
support::Words checking_command(const Compiler& compiler, std::string_view language);
/// What nvcc defines in a .cu file.
support::Words cuda_macros();

/// The header that goes before a .cu file: cuda_runtime.h and the slow standard headers that `source` starts with.
/// With g++, `command` precompiles it.
std::filesystem::path prelude(const Compiler& compiler, const support::Words& command, std::string_view source);

}  // namespace clinic::toolchain
