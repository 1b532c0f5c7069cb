#pragma once

#include <string>
#include <vector>

#include "clinic/toolchain/backend.hpp"
#include "command.hpp"

namespace clinic::cli {

/// The compiler's options, which `run` and `debug` share.
inline void declare_build_options(Arguments& arguments, toolchain::BuildRequest& request) {
    arguments.texts("-D", request.definitions, "NAME[=VALUE]", "Define a macro");
    arguments.texts("-I", request.include_folders, "DIR", "Look for headers here");
    arguments.texts("-l", request.libraries, "NAME", "Link a library");
    arguments.list("--host-flag", request.compile_flags, "FLAG", "For the C++ compiler: --host-flag=-fopenmp");
}

}  // namespace clinic::cli
