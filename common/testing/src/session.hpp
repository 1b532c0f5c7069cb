// The state of one run of a lesson's tests.
#pragma once

#include <cstdint>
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

/// A call of which the test wanted the device to do the work.
struct DeviceCall {
    std::string function;
    std::size_t test_case = 0;
    std::string too_few_threads;  ///< A complaint that stands unless another call shares its work.
};

struct Session {
    runner::TestJob job;
    std::unique_ptr<toolchain::Backend> backend;
    runner::TestResults results;
    CurrentCase current;
    bool has_failed = false;
    std::string fault_of_test;  ///< A mistake of the test's author, which must not pass for the learner's.
    std::vector<DeviceCall> device_calls;
    bool abandoned = false;  ///< No further call is made.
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
