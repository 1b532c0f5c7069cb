// Keeps a child process within limits, and lets it have its last word before it is killed.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "clinic/support/process.hpp"

namespace clinic::runner {

/// 0 is no limit.
struct Limits {
    double cpu_seconds = 0;   ///< Processor time.
    double wall_seconds = 0;  ///< Time on the clock.
    /// Resident memory of the child and its descendants. Address space is free: the device reserves a great deal.
    std::uint64_t memory_bytes = 0;
    std::uint64_t file_bytes = 0;  ///< For each file, and for all those of a scratch folder together.
    std::uint64_t output_bytes = std::uint64_t{1} << 20;  ///< For each collected stream. The rest is dropped.
    /// Wall time in which none of its threads even wants a core. Unlike wall_seconds it does not pass while the
    /// program waits its turn on a busy machine.
    double idle_seconds = 0;
};

/// How many files a program may make in its scratch folder.
inline constexpr std::uint64_t kMaxScratchFiles = 1000;

/// Why we stopped a process.
enum class Stop { None, WallTime, Idle, Memory, Files, Interrupt };

/// How a process ended that ran under limits.
struct Supervised {
    support::ProcessResult process;  ///< Its status and its output.
    Stop stop = Stop::None;          ///< Why we ended it, if we did.
};

/// Sends SIGTERM when a limit is passed, and SIGKILL a moment later. Safe to call from several threads.
Supervised supervise(support::Command command, const Limits& limits, const std::filesystem::path& scratch = {});

/// From now on SIGINT and SIGTERM stop the supervised children and not this process, which can then sum up and tidy.
/// A second signal ends it at once.
void catch_interrupts();
/// Does what such a signal does.
void interrupt();
/// Whether the user or the system has asked us to stop.
bool interrupted();

/// The user or the system asked us to stop.
struct Interrupted : std::runtime_error {
    Interrupted() : std::runtime_error("interrupted.") {}
};

}  // namespace clinic::runner
