#pragma once

#include <string>
#include <vector>

#include "clinic/support/words.hpp"
#include "clinic/toolchain/backend.hpp"
#include "cpu/objects.hpp"

namespace clinic::toolchain {

enum class NvccAction { Link, Compile, DeviceLink, Archive, ListDependencies, Run, Version, Help };

struct NvccOptions {
    NvccAction action = NvccAction::Link;
    BuildRequest request;
    std::vector<Unit> units;
    std::string output;
    std::string output_folder;
    bool write_dependencies = false;
    bool phony_dependencies = false;
    std::string dependency_file;
    std::string dependency_target;
    support::Words run_arguments;
};

/// Throws std::runtime_error for an option that nvcc does not have, or that makes no sense without a GPU.
NvccOptions read_nvcc_options(support::Words arguments);

}  // namespace clinic::toolchain
