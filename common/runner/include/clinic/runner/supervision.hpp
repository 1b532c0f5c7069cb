// Keeps a child process within limits, and lets it have its last word before it is killed.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "clinic/support/process.hpp"

namespace clinic::runner {

/// 0 is no limit.
struct Limits {
    double cpu_seconds = 0;
    double wall_seconds = 0;
    /// Resident memory of the child and its descendants. Address space is free: the device reserves a great deal.
    std::uint64_t memory_bytes = 0;
    std::uint64_t file_bytes = 0;  ///< For each file, and for all those of a scratch folder together.
    std::uint64_t output_bytes = std::uint64_t{1} << 20;  ///< For each collected stream. The rest is dropped.
    /// Wall time in which none of its threads even wants a core. Unlike wall_seconds it does not pass while the
    /// program waits its turn on a busy machine.
    double idle_seconds = 0;
};

inline constexpr std::uint64_t kMaxScratchFiles = 1000;

enum class Stop { None, WallTime, Idle, Memory, Files, Interrupt };

struct Supervised {
    support::ProcessResult process;
    Stop stop = Stop::None;  ///< Why we ended it, if we did.
};

/// Sends SIGTERM when a limit is passed, and SIGKILL a moment later. Safe to call from several threads.
Supervised supervise(support::Command command, const Limits& limits, const std::filesystem::path& scratch = {});

/// From now on SIGINT and SIGTERM stop the supervised children and not this process, which can then sum up and tidy.
/// A second signal ends it at once.
void catch_interrupts();
/// Does what such a signal does.
void interrupt();
bool interrupted();

struct Interrupted : std::runtime_error {
    Interrupted() : std::runtime_error("interrupted.") {}
};

}  // namespace clinic::runner
