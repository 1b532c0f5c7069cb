// Runs another program and collects what it prints. No shell is involved.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::support {

/// A program to start, and how.
struct Command {
    std::vector<std::string> arguments;    ///< The first is the program, looked up in PATH.
    std::filesystem::path directory;       ///< Empty for the current one.
    std::vector<std::string> environment;  ///< NAME=value, added to ours.
    bool inherit_environment = true;       ///< Otherwise it gets only the variables that are named here.
    bool inherit_streams = false;  ///< Shares our standard streams. Otherwise input is empty and output is collected.
    double timeout_seconds = 0;    ///< Wall time, after which the child's process group is killed. 0 is no limit.
    std::size_t max_output_bytes = std::size_t{1} << 20;  ///< For each stream. The rest is dropped.
    /// Runs in the child between fork and exec, so it may only make system calls.
    std::function<void()> before_exec;
};

/// How a process ended.
struct ProcessResult {
    int exit_code = -1;      ///< 127 when the program could not be started, with the reason in `errors`.
    int signal = 0;          ///< The signal that ended it, if one did.
    bool timed_out = false;  ///< We stopped it.
    std::string output;      ///< Its standard output.
    std::string errors;      ///< Its standard error.

    /// Whether it exited with status 0.
    bool succeeded() const { return exit_code == 0; }
};

/// Safe to call from several threads.
ProcessResult run_process(const Command& command);

/// Starts a program in a process group of its own, with no input and its output dropped, and does not wait for it.
/// Throws std::runtime_error when there is no such program.
pid_t start_in_background(const Command& command, const std::filesystem::path& errors_file = "/dev/null");

/// Turns this process into the program whose path is the first argument. Returns only if that fails.
void replace_process(std::vector<std::string> arguments);

/// Looks in PATH, unless the name has a slash.
std::optional<std::filesystem::path> find_program(std::string_view name);

}  // namespace clinic::support
