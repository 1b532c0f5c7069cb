#pragma once

namespace clinic::runtime {

/// Once a run has taken a few seconds, a line on standard error says which block of which kernel is running.
void show_progress();
void erase_progress();

}  // namespace clinic::runtime
