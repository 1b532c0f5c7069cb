// Compiles and runs code that nobody vouches for. docs/teaching/grading-safety.md says what each isolation defends.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "clinic/runner/supervision.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::runner {

/// No sandbox that was asked for works on this machine.
struct NoSandbox : std::runtime_error {
    /// `reasons` says why each one failed.
    NoSandbox(const std::string& message, std::string reasons)
        : std::runtime_error(message), failures(std::move(reasons)) {}
    std::string failures;  ///< A line for each isolation that was tried.
};

/// Runs commands where they can reach neither the network nor other people's files.
class Sandbox {
public:
    /// `isolation` is bubblewrap, landlock+user, landlock, user or none. With "auto" it is the first of those, short of
    /// none, in which a small program builds and runs. Throws std::runtime_error, with what each of them said.
    static Sandbox open(const std::string& isolation, const std::string& backend);

    /// The name of the sandbox that is in use.
    const std::string& isolation() const { return isolation_; }
    /// False when only the files' permissions keep a program from reading them.
    bool hides_files() const;
    /// Whether the path is among those that the compiler is given: the system's and our headers and libraries.
    bool offers(const std::filesystem::path& path) const;

    /// For Invocation::wrapper. The program sees the folder that it starts in, and writes only in its scratch
    /// folder.
    std::vector<std::string> wrapper() const;
    /// For BuildRequest::run_step. The step sees the folder that it starts in, and writes in its TMPDIR.
    support::ProcessResult run_step(support::Command command) const;
    /// Why a small program cannot be built and run. Empty when it can.
    std::string trial_failure() const;

private:
    Sandbox(std::string isolation, bool with_gpu);

    std::vector<std::string> helper_command() const;
    std::string trial_failure(const std::string& backend_name) const;

    std::string isolation_;
    bool with_gpu_;
    std::vector<std::filesystem::path> for_programs_;
    std::vector<std::filesystem::path> for_compilers_;
};

}  // namespace clinic::runner
