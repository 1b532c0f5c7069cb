// The first error of nvcc or the linker, at the user's own line.
#pragma once

#include <string>

#include "clinic/report/report.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

/// Throws std::runtime_error when the step failed for a reason that is not in the source.
report::Problem first_error(const support::ProcessResult& step, const std::string& source);

/// For a run of clinic-compile that gave no answer.
report::Problem compiler_failure(const support::ProcessResult& step, const std::string& source);

/// The same for a link. Also gives the first name that is defined nowhere, if that is the error.
report::Problem first_link_error(const support::ProcessResult& step, const BuildRequest& request,
                                 std::string& undefined);

/// A pasted character that explains the problem better than the compiler does, or else the problem itself.
report::Problem with_pasted_character(report::Problem problem, const BuildRequest& request);

}  // namespace clinic::toolchain
