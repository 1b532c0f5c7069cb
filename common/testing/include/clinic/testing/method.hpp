/// @file
/// Refuses an answer that dodges a lesson by removing what it is about. Say so in the lesson's README beforehand.
#pragma once

#include <cstdint>
#include <string>

#include "clinic/testing/run.hpp"

namespace clinic {

/// Refuses a block for each element: blocks of a few threads, or as many blocks as there are threads at work.
/// Call it for an input of more than 1024 elements, whose size is no round number.
void expect_shared_blocks(const Run& run);

/// A budget whose message ends with `keep`, a sentence that says what the lesson wants kept.
void expect_within(const Run& run, Counter counter, std::uint64_t budget, const std::string& keep);

/// At least `accesses` loads and atomics used shared memory.
void expect_shared_memory(const Run& run, std::uint64_t accesses, const std::string& keep);

/// Threads met at least `meetings` times, at a block's barrier or in a warp's operation. A tree of sums or a parallel
/// scan needs a meeting for each round, and a loop in one thread needs none.
void expect_meetings(const Run& run, std::uint64_t meetings, const std::string& keep);

/// Each launch has a theoretical occupancy of at least `percent`.
void expect_occupancy(const Run& run, double percent);

}  // namespace clinic
