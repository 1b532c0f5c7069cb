// Source files in, a program out: on the checking CPU back end or on a real GPU.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/channel.hpp"
#include "clinic/report/report.hpp"
#include "clinic/support/process.hpp"

namespace clinic::toolchain {

/// Runs one step of a build. A grader supplies one that adds a sandbox and limits, then calls run_process.
/// A step reads the sources, the installation, the cache folder and the system's files, and writes only in the
/// request's `output_folder`.
using StepRunner = std::function<support::ProcessResult(const support::Command&)>;

/// Sees each side of each source: the user's own code as the preprocessor left it, and its object file.
using Reviewer = std::function<void(const std::filesystem::path& tokens, const std::filesystem::path& object)>;

/// What is to be built, and how.
struct BuildRequest {
    std::vector<std::string> sources;          ///< .cu, .cpp, .cc, .cxx or .c, as findings should name them.
    std::filesystem::path directory;           ///< What relative paths start from. Empty for the current folder.
    std::filesystem::path output_folder;       ///< Exists, and is this build's alone. See TemporaryFolder.
    std::vector<std::string> definitions;      ///< NAME or NAME=value
    std::vector<std::string> include_folders;  ///< As for -I.
    std::vector<std::string> libraries;        ///< As for -l.
    std::vector<std::string> compile_flags;    ///< For the host compiler, such as -fopenmp.
    std::vector<std::string> link_flags;       ///< For the host compiler when it links, such as -Wl,--wrap=main.
    /// Those of nvcc's own options that change what a source means, each as one word: -std=c++14, -include=FILE.
    std::vector<std::string> nvcc_options;
    /// Compiled as if it stood at the end of the first source. Its errors are placed in kAppendedFile.
    std::string appended_text;
    /// Starts each step, so that a grader can put it in a sandbox.
    StepRunner run_step = support::run_process;
    /// Keeps every variable where a debugger can read it. The program is slower, and gets the same findings.
    bool debuggable = false;
    /// Lets the counters see branches and arithmetic. Without it those cost nothing, and count as zero.
    bool counts = false;
    Reviewer review;  ///< May look at the preprocessed source.
};

/// The file name that errors in the appended text carry.
inline constexpr std::string_view kAppendedFile = "<test>";

/// What building gave.
struct Build {
    /// Exited when there is an executable, else CompileError or Unsupported.
    report::Outcome outcome = report::Outcome::Exited;
    std::filesystem::path executable;        ///< In the request's `output_folder`.
    std::optional<report::Problem> problem;  ///< The first error.
    /// With an error of kind invalid-cuda the outcome is CompileError, as it is with nvcc, and there may be no problem.
    std::vector<report::Finding> findings;

    /// Whether there is a program to run.
    bool succeeded() const { return outcome == report::Outcome::Exited; }
};

/// One way to start a built program so that it is observed.
struct Watch {
    std::string tool;                      ///< Such as "memcheck". Empty when the program runs by itself.
    std::vector<std::string> prefix;       ///< Goes before the executable on the command line.
    std::vector<std::string> environment;  ///< NAME=value
    std::filesystem::path folder;          ///< Where the run leaves its records, if it leaves any.
};

/// A way of building programs: for the CPU, or for a GPU.
class Backend {
public:
    virtual ~Backend() = default;

    /// "cpu" or "gpu".
    virtual std::string_view name() const = 0;

    /// What this machine lacks and how to get it, as a sentence. Nothing when the back end can build and run.
    virtual std::optional<std::string> missing() const = 0;

    /// A fault of the sources is in the result. Anything else (a missing file, no compiler, a full disk) throws
    /// std::runtime_error with a message for the user. Safe to call from several threads.
    virtual Build build(const BuildRequest& request) const = 0;

    /// Run the program once for each. The first run gives its output, its status and its activity; the others only
    /// add findings. The CPU back end has one, which changes nothing.
    virtual std::vector<Watch> watches(const Build& build) const = 0;

    /// Adds what a finished run left in the watch's folder to what was seen so far, without repeating a finding.
    /// Gives a warning for the user when the tool could not attach; run the program again without the prefix then.
    virtual std::optional<std::string> collect(const Watch& watch, report::Observation& observation) const = 0;
};

/// Gives null unless the name is "cpu" or "gpu".
std::unique_ptr<Backend> make_backend(std::string_view name);

/// What the real nvcc says of a source.
struct NvccOpinion {
    std::optional<report::Finding> objection;  ///< Its first error, as an invalid-cuda finding.
    std::string trouble;                       ///< Why it could not judge, such as a g++ that is too new for it.
};

/// Has the real nvcc compile the sources, with no need of a GPU. The opinion is empty when it accepts them or is not
/// installed.
NvccOpinion check_with_nvcc(const BuildRequest& request);

}  // namespace clinic::toolchain
