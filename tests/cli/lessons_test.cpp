#include <nlohmann/json.hpp>

#include "clinic/report/json.hpp"
#include "learner.hpp"

namespace clinic::harness {
namespace {

TEST_CASE_METHOD(Learner, "a lesson fails, is mended, passes and is remembered") {
    const std::string first = says({});
    CHECK_CONTAINS(first, "Checking " + relative);
    CHECK_CONTAINS(first, "[uninitialized]");
    CHECK_CONTAINS(first, "clinic hint");
    CHECK_FALSE(contains(first, "\x1b"));
    CHECK_CONTAINS(says({"hint"}), "Hint 1 of 3");
    CHECK_CONTAINS(says({"hint"}), "Hint 2 of 3");

    support::write_file(file, fix);
    CHECK_CONTAINS(says({"check"}), "PASSED byte-count");
    const auto list = nlohmann::json::parse(says({"list", "--json"}));
    CHECK(list[0]["id"] == "byte-count");
    CHECK(list[0]["chapter"] == "copies");
    CHECK(list[0]["file"] == relative);
    CHECK(list[0]["done"] == true);
    CHECK(list[1]["done"] == false);

    CHECK_CONTAINS(says({"solution"}), "+++ b/vector_add.cu");
    CHECK_CONTAINS(says({"hint"}), "The last letter of a long genome");
    CHECK_CONTAINS(says({"reset"}), "vector_add.cu.1.bak");
    CHECK(support::read_file(file) == bug);
    CHECK(support::read_file(file.string() + ".1.bak") == fix);
}

TEST_CASE_METHOD(Learner, "in a lesson the remedy waits behind the hints, and `run` always gives it") {
    const std::string remedy = "the call counts bytes";
    CHECK_CONTAINS(says({"run", relative}, 1), remedy);
    for (int hint = 0; hint < 3; ++hint) {
        const std::string said = says({"check"}, 1);
        CHECK_CONTAINS(said, "The only write to it copied 10 bytes");
        CHECK_FALSE(contains(said, remedy));
        says({"hint"});
    }
    CHECK_CONTAINS(says({"check"}, 1), remedy);
}

TEST_CASE_METHOD(Learner, "--file records no progress, and the same file gets the same report") {
    support::write_file(home / "mine.cu", fix);
    says({"check", "byte-count", "--file", "mine.cu"});
    CHECK_CONTAINS(says({"list"}), "\n0 of ");

    const auto timeless = [this] {
        report::Report report = with_report({"check", "byte-count"}, home).report;
        report.build_seconds = report.run_seconds = 0;
        return report::to_json(report);
    };
    CHECK(timeless() == timeless());
}

TEST_CASE_METHOD(Learner, "a file that cannot be tested says why") {
    support::write_file(file, "\nint x = ;\n" + fix);
    const Ran broken = with_report({"check"}, home);
    CHECK(broken.exit_code == 1);
    CHECK(broken.report.outcome == report::Outcome::CompileError);
    CHECK(broken.report.problem.value().place == report::Place{relative, 2});

    support::write_file(file, "int main() {}\n");
    const std::string renamed = says({"check"}, 1);
    CHECK_CONTAINS(renamed, "the test cannot call `");
    CHECK_FALSE(contains(renamed, "clinic_stub"));
}

TEST_CASE_METHOD(Learner, "nvcc speaks after the verdict, and can take it back") {
    const std::filesystem::path nvcc = folder.path() / "nvcc";
    support::write_file(nvcc, "#!/bin/sh\necho '" + relative + "(8): error: not real CUDA' >&2\nexit 1\n");
    std::filesystem::permissions(nvcc, std::filesystem::perms::owner_all);
    support::write_file(file, fix);
    const Ran ran = with_report({"check"}, home, {"CLINIC_NVCC=" + nvcc.string()});
    CHECK_CONTAINS(ran.output, "no errors found\n\nBut nvcc refuses this file.");
    CHECK(ran.findings() == Words{"invalid-cuda:8"});
    CHECK(ran.exit_code == 1);
    CHECK_CONTAINS(says({"list"}), "[ ] Only the first sums are right");
}

TEST_CASE_METHOD(Learner, "Catch2's own output can be shown") {
    CHECK_CONTAINS(says({"check", "byte-count", "--catch2"}, 1), "test cases:");
}

TEST_CASE_METHOD(Learner, "the solution and the manual are shown as text") {
    CHECK_CONTAINS(says({"solution"}), "--- a/vector_add.cu\n+++ b/vector_add.cu\n@@");
    CHECK_CONTAINS(says({"explain"}), "  out-of-bounds\n");
    CHECK_CONTAINS(says({"explain", "[race]"}), "__syncthreads");
    CHECK_CONTAINS(says({"completion", "--after", "check"}), "\nfloat-size\n");
}

TEST_CASE_METHOD(Learner, "a wrong command gets status 2 and the next step") {
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{"check", "byte-cont"}, "Did you mean `byte-count`?"},
        {{"check", "5"}, "such as `byte-count`"},
        {{"read", "01-copies"}, "is a chapter. Name one of its lessons: byte-count, float-size"},
        {{"check", "--file", "mine.cu"}, "clinic check LESSON --file mine.cu"},
        {{"run", "byte-count"}, "01-byte-count/vector_add.cu`"},
        {{"next"}, "Did you mean `start`?"},
        {{"chek"}, "Did you mean `check`?"},
        {{"sum.cu"}, "clinic run sum.cu"},
        {{"explain", "races"}, "Did you mean `race`?"},
        {{"check", "--fast"}, "clinic check --help"},
        {{"check", "byte-count", "--file", "gone.cu"}, "there is no file gone.cu"},
        {{"check", "--backend", "tpu"}, "Choose cpu or gpu"},
        {{"check", "--backend", "gpu"}, "nvcc"},
        {{"check", "--report", relative}, "would replace the program"},
        {{"check", "--report", "lessons"}, "cannot write lessons"},
        {{"list", "--workspace", "nowhere"}, "clinic init nowhere"},
        {{"list", "--pack", "nowhere"}, "is not a pack"},
        {{"run"}, "clinic run --help"},
        {{"run", "gone.cu"}, "gone.cu"},
        {{"run", relative, "--timeout", "soon"}, "not a number"},
        {{"run", relative, "--device-memory", "4Q"}, "not a size"},
        {{"run", relative, "--ignore", "leaks"}, "Did you mean `leak`?"},
    };
    for (const auto& mistake : mistakes) CHECK_CONTAINS(says(mistake.first, 2), mistake.second);
    CHECK(support::read_file(file) == bug);
}

TEST_CASE_METHOD(Learner, "commands are printed as the user of a checkout must type them") {
    const std::vector<Words> commands{
        {},       {"run", relative},      {"read", "--primer"}, {"read", "--lang", "zh-CN"}, {"check", "nothing"},
        {"chek"}, {"explain", "nothing"}, {"--help"},           {"check", "--help"}};
    for (const Words& command : commands) {
        const support::ProcessResult ran = run_clinic(command, home, {"CLINIC_LAUNCHER=../a b/clinic"});
        CHECK_CONTAINS(ran.output + ran.errors, "b/clinic' ");
        for (const char* bare : {"`clinic ", " clinic "}) CHECK_FALSE(contains(ran.output + ran.errors, bare));
    }
}

TEST_CASE_METHOD(Learner, "a workspace's pages lead to the solutions, and its settings follow a move") {
    const std::string page = support::read_file(file.parent_path() / "README.md").value();
    CHECK_CONTAINS(page, "](/");
    CHECK_FALSE(contains(page, "](../../../solutions"));
    CHECK_FALSE(contains(page, "`clinic "));
    CHECK_CONTAINS(says({"read"}), "] " + source_path("solutions/01-copies/01-byte-count/README.md").string());

    const std::string settings = support::read_file(home / ".clangd").value();
    std::string inventory = support::read_file(home / ".clinic/workspace.toml").value();
    const std::string shipped = support::fingerprint(settings);
    inventory.replace(inventory.find(shipped), shipped.size(), support::fingerprint("from elsewhere"));
    support::write_file(home / ".clinic/workspace.toml", inventory);
    support::write_file(home / ".clangd", "from elsewhere");
    support::write_file(home / ".vscode/tasks.json", "mine");
    says({});
    CHECK(support::read_file(home / ".clangd") == settings);
    CHECK(support::read_file(home / ".vscode/tasks.json") == "mine");
}

TEST_CASE_METHOD(Learner, "reset replaces a broken link") {
    std::filesystem::remove(file);
    std::filesystem::create_symlink("nowhere", file);
    says({"reset"});
    CHECK(support::read_file(file) == bug);
}

TEST_CASE_METHOD(Learner, "a pack works with every command, and a workspace remembers it") {
    says({"new", "own-sum", "--pack", "../pack", "--from", "byte-count"});
    says({"init", "../class", "--pack", "../pack", "--only-pack"});
    CHECK_CONTAINS(says({"--workspace", "../class", "list"}), "0 of 1 done");
    CHECK_CONTAINS(says({"check", "--workspace", "../class"}, 1), "own_sum.cu");
    CHECK_CONTAINS(says({"solution", "own-sum", "--pack", "../pack"}), "+++ b/own_sum.cu");

    support::write_file(home / "../pack/lessons/01-extra/01-own-sum/README.zh-CN.md",
                        "# 标题\n\n> a `b` **c** [d](https://example.org) \x1b[2J\n\n1. one\n   - two\n\n"
                        "| x | y |\n|---|---|\n| 字 | z |\n\n```\n a  b\n```\n");
    CHECK(says({"read", "--workspace", "../class", "--lang", "zh_CN"}) ==
          "标题\n\n  | a `b` c d [1] ?[2J\n\n1. one\n   - two\n\n  x   y\n  --  -\n  字  z\n\n   a  b\n\n"
          "[1] https://example.org\n");
}

TEST_CASE_METHOD(Learner, "clangd understands a lesson with no toolkit") {
    if (!harness::needs_program("clangd")) return;
    for (const char* name : {"01-copies/01-byte-count", "05-shared/01-missing-barrier", "06-races/08-shuffle-mask"}) {
        const std::string program = files_in(home / "lessons" / name, ".cu").at(0);
        const auto ran = support::run_process({{"clangd", "--check=" + program, "--check-lines=1"}, home});
        CHECK_CONTAINS(ran.errors, "All checks completed, 0 errors");
    }
}

}  // namespace
}  // namespace clinic::harness
