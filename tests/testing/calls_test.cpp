// The lessons in pack/ exist to exercise what a test can do.
#include <fmt/core.h>

#include "clinic/harness/harness.hpp"

namespace clinic::harness {
namespace {

Ran check_own_file(const std::string& id, Words options = {}, const Words& environment = {}) {
    const std::filesystem::path pack = source_path("tests/testing/pack");
    const std::string file = fmt::format("lessons/01-calls/0{}-{}/{}.cu", id == "forms" ? 1 : 2, id, id);
    options.insert(options.begin(), {"check", id, "--pack", pack, "--file", file});
    return with_report(options, pack, environment);
}

TEST_CASE("every form of parameter, result and option works") {
    const Ran ran = check_own_file("forms", {});
    INFO(ran.output << ran.errors);
    CHECK(ran.exit_code == 0);
    CHECK(ran.report.tests.value().size() == 7);
    CHECK(ran.report.findings.empty());
}

TEST_CASE("each failure is explained") {
    const Ran ran = check_own_file("verdicts", {"--timeout", "1"});
    CHECK(ran.exit_code == 1);
    std::string messages;
    for (const report::TestResult& test : ran.report.tests.value()) {
        messages += fmt::format("{} {}\n{}\n\n", test.passed ? "PASSED" : "FAILED", test.name, test.message);
    }
    check_stored_output("tests/testing/verdicts.txt", messages);
    CHECK(ran.findings() == Words{"leak:12", "copy-out-of-bounds:14"});
    CHECK(ran.report.problem.value().place.line == 21);
}

}  // namespace
}  // namespace clinic::harness
