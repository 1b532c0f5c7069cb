#include "clinic/harness/harness.hpp"

namespace clinic::harness {
namespace {

TEST_CASE("Each of the term's assignments makes a handout") {
    const support::TemporaryFolder scratch;
    const std::string plans = support::read_file(source_path("docs/teaching/course-plans.md")).value();
    int assignments = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("docs/term"))) {
        if (entry.is_directory()) continue;
        const std::string name = entry.path().filename();
        const support::ProcessResult made = run_clinic({"handout", entry.path(), "--out", scratch.path() / name});
        CAPTURE(name, made.errors);
        CHECK(made.exit_code == 0);
        CHECK(contains(plans, "/" + name + ")"));
        ++assignments;
    }
    CHECK(assignments > 0);
}

}  // namespace
}  // namespace clinic::harness
