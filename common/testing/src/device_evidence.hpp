// Whether a function's work is really done by its kernels.
#pragma once

#include <cstdint>
#include <string>

#include "record.hpp"
#include "session.hpp"

namespace clinic::testing {

/// Fails the case at once if too few threads worked, unless the call may only have been too small for more.
/// Then notes the call, and repeats it without its kernels if that can show something new.
void gather_evidence(const Run& run, const Run::Record& record, std::uint64_t working, std::uint64_t wanted);

/// What is wrong with a call in the light of all its function's calls. Empty when nothing is.
std::string complaint_about(const DeviceCall& call, const runner::DeviceEvidence& evidence);

}  // namespace clinic::testing
