// Clang, and the options with which clinic-compile runs it.
#pragma once

#include <filesystem>
#include <optional>

#include "clinic/support/words.hpp"

namespace clinic::toolchain {

/// Says what is wrong when there is no Clang that will do.
std::optional<std::string> missing_compiler();

/// Clang and its target, for the start of a command. Throws std::runtime_error with that sentence.
support::Words clang_command();

/// For any source.
support::Words checking_options();
/// For a .cu file besides. It defines what nvcc does.
support::Words cuda_options(bool relaxed_constexpr);

/// The stem of the precompiled headers that go before a .cu file: cuda_runtime.h, and the slow headers that `source`
/// starts with. `command` is Clang with its options.
std::string prelude(const support::Words& command, std::string_view source);

}  // namespace clinic::toolchain
