// The records in tests/gpu/reports come from an H100; its README says how.
#include "clinic/harness/harness.hpp"
#include "gpu/activity_log.hpp"
#include "gpu/sanitizer_report.hpp"

using namespace clinic;

namespace {

std::string recorded(const std::string& name) {
    return support::read_file(harness::source_path("tests/gpu/reports") / name).value_or("");
}

std::vector<report::Finding> findings_in(std::string_view xml) {
    return toolchain::read_sanitizer_report(xml, [](const std::string& path) {
        return path == "/course/faults.cu" ? std::optional<std::string>("faults.cu") : std::nullopt;
    });
}

report::Finding only_finding(const std::string& name, report::Kind kind, int line) {
    INFO(name);
    const std::vector<report::Finding> findings = findings_in(recorded(name + ".xml"));
    REQUIRE(findings.size() == 1);
    CHECK(findings.front().kind == kind);
    CHECK(findings.front().place == report::Place{"faults.cu", line});
    return findings.front();
}

}  // namespace

TEST_CASE("each tool's report becomes one finding at the user's line") {
    using report::Kind;
    const report::Finding bounds = only_finding("memcheck-bounds", Kind::OutOfBounds, 5);
    CHECK(bounds.message == "the kernel's write of 4 bytes of global memory is out of bounds");
    CHECK(bounds.who == "thread 64 of block 0");
    CHECK(bounds.count == 2);
    CHECK(bounds.consequences.size() == 1);
    only_finding("memcheck-misaligned", Kind::Misaligned, 7);
    only_finding("memcheck-shared", Kind::OutOfBounds, 11);
    only_finding("memcheck-launch", Kind::ApiError, 35);
    only_finding("memcheck-assert", Kind::ApiError, 41);
    only_finding("memcheck-leak", Kind::Leak, 31);
    only_finding("memcheck-double-free", Kind::InvalidFree, 44);
    CHECK(only_finding("racecheck-race", Kind::Race, 17).related.at(0).place.line == 18);
    only_finding("initcheck-unwritten", Kind::Uninitialized, 7);
    CHECK(only_finding("initcheck-unwritten-copy", Kind::Uninitialized, 39).severity == report::Severity::Note);
    only_finding("synccheck-mask", Kind::WarpMask, 22);
    CHECK(findings_in(recorded("memcheck-none.xml")).empty());
}

TEST_CASE("a report that was cut short gives its whole records") {
    const std::string xml = recorded("memcheck-bounds.xml");
    const std::vector<report::Finding> findings = findings_in(xml.substr(0, xml.find("</record>") + 40));
    REQUIRE(findings.size() == 1);
    CHECK(findings.front().count == 1);
    CHECK(findings_in("not XML").empty());
}

TEST_CASE("a tool that cannot attach is noticed") {
    CHECK(toolchain::sanitizer_failure("========= Error: Device not supported.\n") == "Error: Device not supported.");
    CHECK(toolchain::sanitizer_failure(
        "========= Warning: CUDA Dynamic Parallelism is not supported by the selected tool\n"));
    CHECK_FALSE(toolchain::sanitizer_failure("========= COMPUTE-SANITIZER\n========= ERROR SUMMARY: 0 errors\n"));
}

TEST_CASE("the call log gives launches, copies and what was still pending") {
    const report::Activity activity =
        toolchain::read_call_log(recorded("timeline.log"), {[](std::uint64_t) {
                                                                return report::Place{"timeline.cu", 1};
                                                            },
                                                            [](std::uint64_t) { return "fill"; }});
    REQUIRE(activity.launches.size() == 1);
    CHECK(activity.launches.front().threads() == 16);
    CHECK(activity.launches.front().stream != 0);
    std::string steps;
    for (const report::Call& call : activity.calls) {
        if (call.kind == report::CallKind::Upload) steps += "up" + std::to_string(call.bytes) + " ";
        if (call.kind == report::CallKind::Download) steps += "down" + std::to_string(call.bytes);
        if (call.kind == report::CallKind::ReadClock) steps += "pending" + std::to_string(call.unawaited_kernels) + " ";
    }
    CHECK(steps == "up8 pending1 pending0 down64");
}

TEST_CASE("with no toolkit the GPU back end says so") {
    const support::ProcessResult result =
        harness::run_clinic({"run", harness::source_path("tests/gpu/programs/timeline.cu"), "--backend", "gpu"});
    CHECK(result.exit_code == 2);
    CHECK_CONTAINS(result.errors, "CUDA Toolkit was not found");
}
