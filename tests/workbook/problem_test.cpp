#include "scratch_pack.hpp"

namespace clinic::workbook {
namespace {

struct ScratchProblem {
    support::TemporaryFolder folder;
    std::filesystem::path root = folder.path() / "pack";
    Lesson lesson = scaffold(root, "basics", "slopes", nullptr, LessonKind::Problem);

    std::string clinic(harness::Words words, int exit_code) const {
        words.insert(words.end(), {"--pack", root});
        const auto ran = harness::run_clinic(words, folder.path());
        INFO(ran.output << ran.errors);
        CHECK(ran.exit_code == exit_code);
        return ran.output + ran.errors;
    }

    std::string verify(int exit_code) const { return clinic({"verify", "-v", "--seeds", "1"}, exit_code); }

    void add_case(const std::string& text) const {
        support::write_file(lesson.visible_test(), text_of(lesson.visible_test()) + text);
    }
};

TEST_CASE_METHOD(ScratchProblem, "a new problem is sound, and wrong answers earn the weights of their cases") {
    const std::string output = verify(0);
    CHECK_CONTAINS(output, "the skeleton: fails");
    CHECK_CONTAINS(output, "no-guard.patch: fails, and earns 50%");
    CHECK_CONTAINS(output, "one-block.patch: fails, and earns 75%");
    CHECK_FALSE(harness::contains(output, "bug"));
    CHECK_CONTAINS(clinic({"list", "--json", "--only-pack"}, 0), R"("kind" : "problem")");
}

TEST_CASE_METHOD(ScratchProblem, "check runs hidden cases only when asked") {
    edit(lesson.solution(), "(n + 127) / 128, 128", "1, 1024");
    CHECK_CONTAINS(clinic({"check", "--file", lesson.solution()}, 0), "2 of 2 tests");
    CHECK_CONTAINS(clinic({"check", "--file", lesson.solution(), "--hidden"}, 1), "2 of 3 tests");
}

TEST_CASE_METHOD(ScratchProblem, "a case that is tagged as hidden runs, with a warning") {
    add_case(R"(TEST_CASE("many", "[.]") { try_size(3000); })");
    CHECK_CONTAINS(verify(0), R"("many" is tagged as if it were hidden)");
    edit(lesson.solution(), "(n + 127) / 128, 128", "1, 1024");
    CHECK_CONTAINS(clinic({"check", "--file", lesson.solution()}, 1), "Test failed: many");
}

TEST_CASE_METHOD(ScratchProblem, "a weight that is no number is the author's fault") {
    add_case(R"(TEST_CASE("heavy", "[weight=two]") { try_size(3); })");
    CHECK_CONTAINS(clinic({"check", "--file", lesson.solution()}, 2), "such as [weight=2]");
}

TEST_CASE_METHOD(ScratchProblem, "a skeleton must earn nothing") {
    add_case(R"(TEST_CASE("free") { CHECK(true); })");
    CHECK_CONTAINS(verify(1), R"("free" gives it points for no work)");
}

TEST_CASE_METHOD(ScratchProblem, "verify finds a verdict that depends on the data") {
    add_case(R"(TEST_CASE("luck") { try_size(1); CHECK(clinic::random_value<int>(0, 1) == 1); })");
    CHECK_CONTAINS(clinic({"verify"}, 1), "the solution: depends on the data. With --seed ");
}

TEST_CASE_METHOD(ScratchProblem, "a problem has no bug to declare") {
    edit(lesson.folder() / "lesson.toml", "goal =", "symptom =");
    CHECK_CONTAINS(clinic({"verify"}, 1), "`symptom` has no place in a problem");
}

}  // namespace
}  // namespace clinic::workbook
