// `clinic-nvcc`: nvcc's command line, building for the checking CPU back end.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace clinic::toolchain {

/// Gives the exit status: 0, 1 when a source is at fault, or 2 when the command cannot be carried out.
int run_nvcc_command(const std::vector<std::string>& arguments, std::ostream& output, std::ostream& errors);

}  // namespace clinic::toolchain
