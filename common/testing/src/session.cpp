#include "session.hpp"

#include <cstdio>

#include "clinic/support/files.hpp"
#include "clinic/testing/catch.hpp"

#if CLINIC_CATCH_VERSION == 3
#include <catch2/internal/catch_test_failure_exception.hpp>
#endif

namespace clinic::testing {
namespace {

/// Reports at the test case's line, since a line of this library would tell the reader nothing.
void tell_catch(Catch::ResultWas::OfType result, const std::string& message) {
    const CurrentCase& current = session().current;
    Catch::AssertionHandler handler("call", Catch::SourceLineInfo(current.file, current.line), Catch::StringRef(),
                                    Catch::ResultDisposition::ContinueOnFailure);
    handler.handleMessage(result, std::string(message));
    handler.complete();
}

}  // namespace

Session& session() {
    static Session only;
    return only;
}

void begin_case(const std::string& name, const char* file, std::size_t line) {
    const std::string digits = support::fingerprint(session().job.policy.seed + '\n' + name);
    session().current = {.file = file, .line = line, .random_state = std::stoull(digits, nullptr, 16)};
}

void end_case(const std::string& name, bool passed) {
    std::string message;
    for (const std::string& complaint : session().current.complaints) message += complaint + '\n';
    message += session().current.call;
    while (message.ends_with('\n')) message.pop_back();
    session().results.report.tests->push_back({name, passed, message});
    session().has_failed |= !passed;
}

void end_session() {
    // One unchanged answer can be chance: a count may rightly be zero. All of them cannot.
    std::vector<std::size_t> cases_on_host;
    for (const auto& [function, needed] : session().kernels_needed) {
        if (!needed.is_shown) cases_on_host.insert(cases_on_host.end(), needed.cases.begin(), needed.cases.end());
    }
    for (const std::size_t index : cases_on_host) {
        report::TestResult& test = session().results.report.tests->at(index);
        if (!test.passed) continue;
        test.passed = false;
        test.message =
            "The answer is the same when no kernel runs, so it comes from the host. Use the device's result.";
        if (session().job.policy.show_catch_output) std::puts(test.message.c_str());
    }
}

void approve() { tell_catch(Catch::ResultWas::Ok, ""); }

void complain(const std::string& complaint, const std::string& call, const std::string& detail) {
    CurrentCase& current = session().current;
    current.complaints.push_back(complaint);
    current.call = call;
    current.reporting = true;
    tell_catch(Catch::ResultWas::ExplicitFailure, complaint + '\n' + call + (detail.empty() ? "" : '\n' + detail));
    current.reporting = false;
}

void stop_case() {
    session().current.stopped = true;
    throw Catch::TestFailureException{};
}

}  // namespace clinic::testing
