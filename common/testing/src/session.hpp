// The state of one run of a lesson's tests.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "clinic/runner/test_job.hpp"

namespace clinic::testing {

struct CurrentCase {
    const char* file = "";
    std::size_t line = 0;
    double weight = 1;
    std::vector<std::string> complaints;
    std::string call;  ///< The call that they are about.
    std::uint64_t random_state = 0;
    bool stopped = false;
    bool reporting = false;  ///< Catch2 is being told of a complaint that is already listed.
};

/// What became of a function's calls when their kernels were skipped.
struct KernelsNeeded {
    bool is_shown = false;           ///< One of them gave another answer.
    std::vector<std::size_t> cases;  ///< The test cases that made the calls.
};

struct Session {
    runner::TestJob job;
    std::unique_ptr<toolchain::Backend> backend;
    runner::TestResults results;
    CurrentCase current;
    bool has_failed = false;
    std::string fault_of_test;  ///< A mistake of the test's author, which must not pass for the learner's.
    std::map<std::string, KernelsNeeded> kernels_needed;  ///< By function.
    bool abandoned = false;                               ///< No further call is made.
};

Session& session();

void begin_case(const std::string& name, const std::string& tags, const char* file, std::size_t line);
void end_case(const std::string& name, bool passed);
/// Judges what only all the cases together can show. Throws std::runtime_error for a fault of the test.
void end_session();

/// Counts a passed assertion.
void approve();
/// Fails the case, which goes on. `detail` is only for Catch2's own output: the report holds it in another form.
void complain(const std::string& complaint, const std::string& call, const std::string& detail = "");
[[noreturn]] void stop_case();

}  // namespace clinic::testing
