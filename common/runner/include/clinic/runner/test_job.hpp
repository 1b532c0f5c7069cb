// What the process that runs a lesson's Catch2 tests is told, and what it leaves behind.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "clinic/runner/execution.hpp"

namespace clinic::runner {

/// How each call of a test is run.
struct CallPolicy {
    std::string seed;  ///< Decides the test's random data.
    /// For each call.
    Limits limits{.cpu_seconds = 5,
                  .wall_seconds = 60,
                  .memory_bytes = std::uint64_t{4} << 30,
                  .file_bytes = std::uint64_t{1} << 30};
    std::vector<std::string> wrapper;  ///< See Invocation::wrapper.
    bool pictures = false;             ///< Keeps the buffers and the activity of the call that failed first.
    bool show_catch_output = false;    ///< Catch2's own report is printed too.
    /// When given, the first call with a fault is repeated under this command, and the tests end there.
    std::vector<std::string> debugger;
};

/// What the calls so far have shown of a function. One call may prove nothing: its input may be tiny, or its answer 0.
struct DeviceEvidence {
    bool needs_kernels = false;  ///< With its kernels skipped, it gave another answer.
    bool was_uploaded = false;   ///< An answer was on the device though no kernel had run.
    bool was_computed = false;   ///< An answer was not.
    bool shares_work = false;    ///< Several threads worked on a call.
};

using EvidenceByFunction = std::map<std::string, DeviceEvidence>;  ///< By the function's name.

/// What the process that runs a lesson's test must know.
struct TestJob {
    std::filesystem::path test_library;  ///< The built test.
    std::filesystem::path executable;    ///< With none, each case ends at its first call, which lists the cases.
    std::filesystem::path folder;        ///< For the results. The learner's program runs in its own folder, not here.
    std::string backend = "cpu";         ///< `cpu` or `gpu`.
    CallPolicy policy;                   ///< How each call is run.
    EvidenceByFunction evidence;         ///< From earlier cases.
};

/// What running a lesson's test gave.
struct TestResults : Result {
    bool wrong_result = false;                  ///< A comparison of values failed.
    double tolerance_used = 0;                  ///< The largest share of its tolerance that an accepted number needed.
    EvidenceByFunction evidence;                ///< What the calls of each function did.
    std::vector<std::string> tagged_as_hidden;  ///< Cases with a tag such as `[.]`, which hides nothing here.
};

/// Leaves the job where the test's process will read it.
void write_job(const std::filesystem::path& file, const TestJob& job);
/// Also removes the file, so that the learner's program cannot read the seed.
TestJob take_job(const std::filesystem::path& file);

/// Leaves the results where the job asks for them.
void write_results(const TestJob& job, const TestResults& results);
/// Gives nothing when the tests did not run to their end.
std::optional<TestResults> read_results(const TestJob& job);

/// Makes a build's functions callable by tests. The program's own `main` is then not what starts.
void add_call_stub(toolchain::BuildRequest& request, const std::vector<std::string>& functions);

}  // namespace clinic::runner
