#pragma once

namespace clinic::runtime {

/// Once a run has taken a few seconds, a line on standard error says which block of which kernel is running.
void show_progress();
void erase_progress();

/// Notes when blocks end, for `are_blocks_finishing`.
void watch_blocks();
/// Whether a block has ended in the latest quarter of the time that the program has run.
bool are_blocks_finishing();

}  // namespace clinic::runtime
