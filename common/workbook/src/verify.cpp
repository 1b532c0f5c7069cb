#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "clinic/report/json.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/authoring.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;
using report::Outcome;

constexpr std::size_t kHints = 3;

std::string account_of(const report::Report& report) {
    std::string text = report.passed ? "passes" : "fails";
    if (report.problem) {
        text +=
            fmt::format("\n{}, line {}: {}", slug(report.outcome), report.problem->place.line, report.problem->message);
    }
    for (const report::Finding& finding : report.findings) {
        text += fmt::format("\n{}{}, line {}: {}", finding.severity == report::Severity::Note ? "note " : "",
                            slug(finding.kind), finding.place.line, finding.message);
    }
    for (const report::TestResult& test : *report.tests) {
        if (!test.passed)
            text += fmt::format("\n\"{}\": {}", test.name, test.message.substr(0, test.message.find("\n  ")));
    }
    return text;
}

bool was_run(const report::Report& report) {
    return report.outcome != Outcome::CompileError && report.outcome != Outcome::Unsupported;
}

/// Empty when the bug fails for the declared reason.
std::string unmet_reason(const Bug& bug, const Verdict& verdict) {
    const report::Report& report = verdict.report;
    if (bug.findings.empty() && bug.tests.empty() && !bug.wrong_result && !bug.crash) {
        return "lesson.toml needs a section [bug] that says why it fails";
    }
    if (report.passed) return "it must fail";
    if (!was_run(report)) return "it must compile and run";
    for (const report::Kind kind : bug.findings) {
        if (std::none_of(report.findings.begin(), report.findings.end(), [kind](const report::Finding& finding) {
                return finding.kind == kind && finding.severity == report::Severity::Error;
            })) {
            return fmt::format("it must show an error of kind {}", slug(kind));
        }
    }
    for (const std::string& name : bug.tests) {
        if (std::none_of(report.tests->begin(), report.tests->end(),
                         [&](const report::TestResult& test) { return test.name == name && !test.passed; })) {
            return fmt::format("a test case \"{}\" must fail", name);
        }
    }
    if (bug.wrong_result && !verdict.wrong_result) return "it must give a wrong result";
    if (bug.crash && report.outcome != Outcome::Crashed) return "it must crash";
    if (!bug.crash && bug.findings.empty() && report.outcome != Outcome::Exited) return "it must not crash or time out";
    return "";
}

std::vector<fs::path> patches_in(const fs::path& folder) {
    std::vector<fs::path> patches;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".patch") patches.push_back(entry.path());
    }
    std::sort(patches.begin(), patches.end());
    return patches;
}

Proof prove_files(const Lesson& lesson) {
    std::string faults;
    const auto need = [&faults](bool condition, const std::string& fault) {
        if (!condition) faults += (faults.empty() ? "" : "\n") + fault;
    };
    for (const fs::path& file : {lesson.folder().parent_path() / "README.md", lesson.folder() / "README.md",
                                 lesson.solution_folder() / "README.md", lesson.solution()}) {
        need(fs::is_regular_file(file), shown_path(file) + " is missing");
    }
    const std::string stem = fs::path(lesson.file).stem();
    const std::size_t before_digits = stem.find_last_not_of("0123456789");
    need(before_digits == std::string::npos || before_digits + 1 == stem.size() || stem[before_digits] != '-',
         "the file's name ends in -digits, which Canvas appends");
    need(lesson.hints.size() == kHints,
         fmt::format("lesson.toml has {} hints, and needs {}", lesson.hints.size(), kHints));
    need(patches_in(lesson.solution_folder() / "wrong").size() >= 2, "wrong/ needs at least two patches");
    need(!patches_in(lesson.solution_folder() / "right").empty(), "right/ needs at least one patch");
    const fs::path link = lesson.folder() / "solution";
    need(!fs::is_symlink(link) || fs::weakly_canonical(link) == fs::weakly_canonical(lesson.solution_folder()),
         "the link `solution` leads somewhere else");
    return {"the files", faults.empty(), faults.empty() ? "are complete" : faults};
}

Proof prove_patch(const Lesson& lesson, const fs::path& patch, bool must_pass, CheckOptions options) {
    Proof proof{patch.lexically_relative(lesson.solution_folder())};
    const std::string text = support::read_file(patch).value_or("");
    if (text.starts_with("--- ") || text.starts_with("diff ")) {
        proof.detail = "needs a first line that says what the attempt is";
        return proof;
    }
    if (!support::find_program("patch")) throw std::runtime_error("`verify` needs the program `patch`. Install it.");
    const support::TemporaryFolder folder;
    const support::ProcessResult applied =
        support::run_process({{"patch", "--force", "--quiet", "--reject-file=-", "--output", lesson.file, "--input",
                               patch, lesson.original()},
                              folder.path()});
    if (!applied.succeeded()) {
        proof.detail = "does not apply to the buggy file: " + applied.output + applied.errors;
        return proof;
    }
    const auto attempt = support::read_file(folder.path() / lesson.file);
    if (attempt == support::read_file(must_pass ? lesson.solution() : lesson.original())) {
        proof.detail = must_pass ? "is the solution itself" : "changes nothing";
        return proof;
    }
    options.directory = folder.path();
    const report::Report report = check(lesson, lesson.file, options).report;
    proof.holds = was_run(report) && report.passed == must_pass;
    proof.detail = account_of(report);
    if (!proof.holds)
        proof.detail = (must_pass ? "must pass, and " : "must compile and be refused, and ") + proof.detail;
    return proof;
}

Proof prove_real_cuda(const fs::path& program) {
    const auto [objection, trouble] = ask_nvcc(program);
    if (!trouble.empty()) return {"nvcc", false, "does not work (CLINIC_NVCC=none leaves it out): " + trouble};
    if (!objection) return {"nvcc", true, "accepts " + shown_path(program)};
    return {"nvcc", false,
            fmt::format("refuses {}:{}: {}", shown_path(program), objection->place.line, objection->message)};
}

}  // namespace

std::vector<Proof> verify(const Lesson& lesson, const CheckOptions& options) {
    std::vector<Proof> proofs{prove_files(lesson)};

    const Verdict bug = check(lesson, lesson.original(), options);
    const std::string unmet = unmet_reason(lesson.bug, bug);
    proofs.push_back({"the bug", unmet.empty(), account_of(bug.report) + (unmet.empty() ? "" : "\nbut " + unmet)});
    if (!fs::is_regular_file(lesson.solution())) return proofs;

    const report::Report fix = check(lesson, lesson.solution(), options).report;
    proofs.push_back({"the solution", fix.passed && fix.findings.empty(), account_of(fix)});
    for (const bool must_pass : {false, true}) {
        for (const fs::path& patch : patches_in(lesson.solution_folder() / (must_pass ? "right" : "wrong"))) {
            proofs.push_back(prove_patch(lesson, patch, must_pass, options));
        }
    }
    if (!toolchain::find_nvcc()) return proofs;
    for (const fs::path& program : {lesson.original(), lesson.solution()}) proofs.push_back(prove_real_cuda(program));
    return proofs;
}

}  // namespace clinic::workbook
