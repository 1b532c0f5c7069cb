// A check alone, with events of our making and no device behind them.
#include "check.hpp"
#include "clinic/harness/harness.hpp"

namespace clinic::checks {
namespace {

struct Bench {
    device::Events events;
    report::Settings settings;
    Findings findings{events, settings};
    std::unique_ptr<Check> check;

    explicit Bench(std::unique_ptr<Check> (*make)(const Context&)) : check(make({events, findings, settings})) {}
};

}  // namespace

TEST_CASE("a quotient by zero is reported where it was made, once, and only when it is used") {
    Bench bench(make_arithmetic);
    const abi::Site sound{.file = "made-up.cu", .line = 3};
    const abi::Site quotient{.flags = abi::kQuotient, .file = "made-up.cu", .line = 7};
    bench.events.label_used(device::address_of(&sound));
    CHECK(bench.findings.all().empty());
    bench.events.label_used(device::address_of(&quotient));
    bench.events.label_used(device::address_of(&quotient));
    const std::vector<Finding> found = bench.findings.all();
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == Kind::UndefinedArithmetic);
    CHECK(found[0].place == report::Place{"made-up.cu", 7});
}

TEST_CASE("a misfit in printf is an error only when it garbles the text") {
    using abi::Printed;
    const auto severities = [](device::Conversion conversion) {
        Bench bench(make_printf_formats);
        bench.events.printed("", std::span(&conversion, 1));
        std::vector<report::Severity> found;
        for (const Finding& finding : bench.findings.all()) found.push_back(finding.severity);
        return found;
    };
    CHECK(severities({"%d", Printed::Integer32, Printed::Integer32}).empty());
    CHECK(severities({"%d", Printed::Integer32, Printed::Integer64}) == std::vector{report::Severity::Note});
    CHECK(severities({"%d", Printed::Integer32, Printed::Real, true}) == std::vector{report::Severity::Error});
}

TEST_CASE("a failed subscript names the array and its range") {
    Bench bench(make_subscripts);
    bench.events.subscript_failed("row", 4, 4);
    REQUIRE(bench.findings.all().size() == 1);
    CHECK_CONTAINS(bench.findings.all()[0].message, "index 4 of `row`, where only 0 to 3 exist");
}

}  // namespace clinic::checks
