// The checker's life in the user's process.
#pragma once

#include <string>

#include "clinic/device/call_stack.hpp"
#include "clinic/report/channel.hpp"

namespace clinic::runtime {

/// Safe to call more than once.
void start_session();
/// Whether that is done, after which the program's own code runs.
bool has_started();
const report::Settings& settings();

void note_exit_call();
/// Reports all that was seen. Nothing of the checker's runs afterwards.
void end_session(report::Outcome outcome, std::optional<report::Problem> problem);

}  // namespace clinic::runtime
