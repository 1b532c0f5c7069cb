#include "session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>

#include "clinic/support/files.hpp"
#include "clinic/testing/catch.hpp"
#include "device_evidence.hpp"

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

/// Catch2 gives the tags as one text, such as "[edges][weight=2]".
void read_tags(const std::string& name, std::string tags) {
    constexpr double kMostWeight = 1e6;
    std::erase(tags, ' ');
    std::ranges::transform(tags, tags.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const auto has = [&tags](const char* tag) { return tags.find(tag) != std::string::npos; };
    if (has("[.") || has("[!hide]") || has("[hide]") || has("[hidden]") || has("[secret]") || has("[private]"))
        session().results.tagged_as_hidden.push_back(name);

    constexpr std::string_view kWeight = "[weight";
    const std::size_t at = tags.find(kWeight);
    if (at == std::string::npos || std::isalpha(static_cast<unsigned char>(tags[at + kWeight.size()])) != 0) return;
    const char* const sign = &tags[at + kWeight.size()];
    char* end = nullptr;
    const double weight = session().current.weight = std::strtod(sign + 1, &end);
    if (*sign == '=' && end != sign + 1 && *end == ']' && weight >= 0 && weight <= kMostWeight &&
        tags.rfind(kWeight) == at) {
        return;
    }
    session().fault_of_test =
        fmt::format("The case \"{}\" needs one tag such as [weight=2], with a number from 0 up.", name);
}

}  // namespace

Session& session() {
    static Session only;
    return only;
}

void begin_case(const std::string& name, const std::string& tags, const char* file, std::size_t line) {
    const std::string digits = support::fingerprint(session().job.policy.seed + '\n' + name);
    session().current = {.file = file, .line = line, .random_state = std::stoull(digits, nullptr, 16)};
    read_tags(name, tags);
}

void end_case(const std::string& name, bool passed) {
    std::string message;
    for (const std::string& complaint : session().current.complaints) message += complaint + '\n';
    message += session().current.call;
    while (message.ends_with('\n')) message.pop_back();
    session().results.report.tests->push_back({name, passed, message, session().current.weight});
    session().has_failed |= !passed;
}

void end_session() {
    if (!session().fault_of_test.empty()) throw std::runtime_error(session().fault_of_test);
    for (const DeviceCall& call : session().device_calls) {
        report::TestResult& test = session().results.report.tests->at(call.test_case);
        const std::string complaint = complaint_about(call, session().results.evidence[call.function]);
        if (!test.passed || complaint.empty()) continue;
        test.passed = false;
        test.message = complaint;
        if (session().job.policy.show_catch_output) std::puts(complaint.c_str());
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
