// Runs a built program under its back end's observers.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clinic/report/channel.hpp"
#include "clinic/runner/supervision.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::runner {

/// How a built program is to be run.
struct Invocation {
    std::vector<std::string> arguments;  ///< For its `main`.
    std::filesystem::path directory;     ///< Empty for the current one, or under a wrapper the program's own.
    report::Settings settings;           ///< For the checker.
    Limits limits;                       ///< On time and memory.
    /// A command that runs the rest of its command line, such as a sandbox. It must pass on the
    /// environment and the open descriptors.
    std::vector<std::string> wrapper;
    /// A wrapper for `debug`. When it is given, build_and_run repeats a run that has a fault under it.
    std::vector<std::string> debugger;
    bool inherit_streams = false;     ///< It uses our own input and output, and nothing is captured.
    std::optional<std::string> call;  ///< A request for the stub. See wire.hpp.

    /// Whether the program works in a new folder below `directory`, which is removed when it ends.
    bool has_scratch_folder() const { return call || !wrapper.empty(); }
};

/// What one run of a built program gave.
struct Execution {
    /// Its outcome and problem also cover what only we could see, such as a kill.
    report::Observation observation;
    int exit_code = 0;                  ///< 128 and the signal's number, when one ended the program.
    std::string output;                 ///< Its standard output.
    std::string errors;                 ///< Its standard error.
    std::string reply;                  ///< The stub's, and untrusted.
    std::string device_memory;          ///< With Settings::skip_kernels, what the kernels would have found.
    std::vector<std::string> warnings;  ///< About the run itself, not the program.
};

/// Runs a built program in a child process, and gathers what the checker saw.
Execution execute(const toolchain::Backend& backend, const toolchain::Build& build, const Invocation& invocation);

/// Whether a debugger would have something to stop at.
bool has_fault_to_debug(report::Outcome outcome, const std::vector<report::Finding>& findings);
/// Prints the fault, then repeats the run under the invocation's debugger, stopping at the first error.
void debug(const toolchain::Backend& backend, const toolchain::Build& build, Invocation invocation,
           const std::vector<report::Finding>& findings, const std::optional<report::Problem>& problem);

/// Throws std::runtime_error when the name is unknown or the machine lacks what the back end needs.
std::unique_ptr<toolchain::Backend> usable_backend(const std::string& name);

/// What building and running gave.
struct Result {
    report::Report report;              ///< The verdict and the findings.
    std::vector<std::string> warnings;  ///< About the run itself, not the program.
};

/// The result of running a whole program.
struct ProgramResult : Result {
    std::string output;                  ///< Both are empty when the program shared our streams.
    std::string errors;                  ///< Its standard error.
    std::optional<report::Trace> trace;  ///< Only if one was asked for.
};

/// Builds the sources and gives the part of a report that the build decides.
toolchain::Build build_into(report::Report& report, const toolchain::Backend& backend,
                            const toolchain::BuildRequest& request);

/// The whole of `clinic run`. It supplies the request's output folder.
ProgramResult build_and_run(const toolchain::Backend& backend, toolchain::BuildRequest request,
                            const Invocation& invocation);

}  // namespace clinic::runner
