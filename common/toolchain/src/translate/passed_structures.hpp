// g++ reports no load when a structure goes straight from memory into a call, as in `length(points[i])` or
// `a[i] + b[i]`. Only the compiler knows which arguments those are, so we read its listing of the compiled code.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "translate/translate.hpp"

namespace clinic::toolchain {

/// Makes g++ write its listing to the file whose name follows.
inline constexpr std::string_view kListingFlag = "-fdump-tree-tsan0-lineno=";

/// The translated text, with each such argument in `__clinic::passed(...)`. Nothing when there is none.
std::optional<std::string> mark_passed_structures(std::string_view translated, const Outline& outline,
                                                  std::string_view listing);

}  // namespace clinic::toolchain
