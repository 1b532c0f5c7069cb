// Turns what Catch2 sees into the tests of a report.
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include "clinic/testing/catch.hpp"
#include "session.hpp"

#if CLINIC_CATCH_VERSION == 3
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif

namespace clinic::testing {
namespace {

#if CLINIC_CATCH_VERSION == 3
using ListenerBase = Catch::EventListenerBase;
using AssertionAnswer = void;
#else
using ListenerBase = Catch::TestEventListenerBase;
using AssertionAnswer = bool;
#endif

std::string describe_assertion(const Catch::AssertionStats& stats) {
    const Catch::AssertionResult& result = stats.assertionResult;
    std::string text;
    if (result.hasExpression()) {
        text = result.getExpressionInMacro() + " failed";
        if (result.hasExpandedExpression()) text += ": " + result.getExpandedExpression();
    }
    for (const Catch::MessageInfo& info : stats.infoMessages) text += (text.empty() ? "" : "\n") + info.message;
    return text;
}

class Listener : public ListenerBase {
public:
    using ListenerBase::ListenerBase;

    void testCaseStarting(const Catch::TestCaseInfo& info) override {
        name_ = info.name;
        begin_case(name_, info.tagsAsString(), info.lineInfo.file, info.lineInfo.line);
    }

    AssertionAnswer assertionEnded(const Catch::AssertionStats& stats) override {
        CurrentCase& current = session().current;
        // Catch2 also reports an assertion that a failed call broke off, which adds nothing to the call's complaint.
        const bool is_news = !current.reporting && !current.stopped && current.complaints.size() < kMaxComplaints;
        if (!stats.assertionResult.isOk() && is_news) {
            current.complaints.push_back(describe_assertion(stats));
        }
        return AssertionAnswer(true);
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        end_case(name_, stats.totals.assertions.allOk() && session().current.complaints.empty());
    }

private:
    static constexpr std::size_t kMaxComplaints = 3;

    std::string name_;
};

}  // namespace

CATCH_REGISTER_LISTENER(Listener)

}  // namespace clinic::testing
