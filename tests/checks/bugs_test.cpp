// Everyday bugs. Line 2 of each program lists the kinds that may be reported, and `// fault` marks the lines.
#include "clinic/report/text.hpp"
#include "marked_source.hpp"

namespace clinic::harness {
namespace {

void check_bug(const std::filesystem::path& file, const Ran& ran) {
    const Words lines = lines_of(file);
    const std::vector<report::Finding> errors = errors_of(ran.report.findings);
    INFO(ran.errors);
    if (contains(lines.at(1), "wrong-result")) {
        CHECK(errors.empty());
        CHECK(ran.output.ends_with("WRONG\n"));
        return;
    }
    std::set<int> faults;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (contains(lines[index], "// fault")) faults.insert(static_cast<int>(index) + 1);
    }
    REQUIRE(errors.size() == 1);
    CHECK(contains(lines.at(1), ' ' + std::string(report::slug(errors.front().kind))));
    CHECK(points_at(errors.front(), faults));
}

}  // namespace

TEST_CASE("each everyday bug gives one finding, and its fix none") {
    std::string messages;
    for (const auto& file : files_in(source_path("tests/corpus/bugs"), ".cu")) {
        INFO(file.filename().string());
        const Ran bug = run_file(file, {"--leak-check"});
        check_bug(file, bug);
        const auto source_line = [&](const report::Place& place) { return lines_of(file).at(place.line - 1); };
        messages += report::render(bug.report.findings, {.source_line = source_line}) + '\n';

        const Ran fix = run_file(file, {"--leak-check", "-DFIXED"});
        CHECK(fix.report.findings.empty());
        CHECK(fix.report.passed);
        CHECK(fix.output.ends_with("OK\n"));
    }
    check_stored_output("tests/checks/bug_messages.txt", messages);
}

}  // namespace clinic::harness
