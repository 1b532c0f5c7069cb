// `clinic-nvcc`: nvcc's command line, building for the checking CPU back end.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

/// Moves nvcc's options for building a program from `words` into the request. Files and other options stay.
void take_nvcc_options(std::vector<std::string>& words, BuildRequest& request);

/// Gives the exit status: 0, 1 when a source is at fault, or 2 when the command cannot be carried out.
int run_nvcc_command(const std::vector<std::string>& arguments, std::ostream& output, std::ostream& errors);

}  // namespace clinic::toolchain
