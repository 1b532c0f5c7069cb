// What both back ends do to run a compiler and to say that it failed.
#pragma once

#include <string>

#include "clinic/support/words.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

/// Runs a compiler or linker for this request, with limits and with its messages in plain English.
support::ProcessResult run_step(const BuildRequest& request, support::Words arguments);

Build failed(report::Problem problem, report::Outcome outcome = report::Outcome::CompileError);

/// Each value with `flag` before it.
support::Words prefixed(const std::string& flag, const support::Words& values);

}  // namespace clinic::toolchain
