// Tells a real CUDA feature that the CPU back end lacks from a mistake in the user's program.
#pragma once

#include <string_view>

#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

/// The outcome `unsupported` when the compiler's error is about such a feature, and a compile error otherwise.
Build judge_compile_error(report::Problem problem);
/// The same for the linker's error. `undefined` is the name that it missed, if any.
Build judge_link_error(report::Problem problem, std::string_view undefined);

Build unsupported(report::Place place, std::string_view feature);

}  // namespace clinic::toolchain
