#pragma once

namespace clinic::runtime {

/// Makes a crash or a time-out report where the program was, with the findings so far.
void catch_signals();

}  // namespace clinic::runtime
