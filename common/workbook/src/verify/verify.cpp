#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "clinic/report/json.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/authoring.hpp"
#include "clinic/workbook/catalog.hpp"
#include "verify/proofs.hpp"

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

/// Each is a whole program or a patch.
std::vector<fs::path> attempts_in(const fs::path& folder) {
    std::vector<fs::path> attempts;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".patch" || entry.path().extension() == ".cu") attempts.push_back(entry.path());
    }
    std::sort(attempts.begin(), attempts.end());
    return attempts;
}

/// A verdict that depends on the data is a lottery for the students, who each get their own.
Proof steady(Proof proof, const Verdict& verdict) {
    if (!verdict.dissenting_seed) return proof;
    return {
        proof.subject, false,
        fmt::format("depends on the data. With --seed {} it {}", *verdict.dissenting_seed, account_of(verdict.report))};
}

Proof prove_bug(const Lesson& lesson, const CheckOptions& options) {
    const Verdict verdict = check(lesson, lesson.original(), options);
    const std::string unmet = unmet_reason(lesson.bug, verdict);
    return steady({"the bug", unmet.empty(), account_of(verdict.report) + (unmet.empty() ? "" : "\nbut " + unmet)},
                  verdict);
}

Proof prove_skeleton(const Lesson& lesson, CheckOptions options) {
    options.further_seeds = 0;
    const Verdict verdict = check(lesson, lesson.original(), options);
    const report::Report& report = verdict.report;
    std::string unmet;
    for (const report::TestResult& test : *report.tests) {
        if (lesson.partial_credit && test.passed && test.weight > 0)
            unmet = fmt::format("\"{}\" gives it points for no work. Have that case check a result too", test.name);
    }
    if (verdict.visible.value_or(report).passed) unmet = "it must fail a case of test.cpp";
    if (!was_run(report)) unmet = "it must compile and run";
    return {"the skeleton", unmet.empty(), account_of(report) + (unmet.empty() ? "" : "\nbut " + unmet)};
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
    need(lesson.hints.size() == kHints || lesson.is_problem(),
         fmt::format("lesson.toml has {} hints, and needs {}", lesson.hints.size(), kHints));
    need(attempts_in(lesson.solution_folder() / "wrong").size() >= 2, "wrong/ needs at least two attempts");
    need(!attempts_in(lesson.solution_folder() / "right").empty(), "right/ needs at least one attempt");
    const fs::path link = lesson.folder() / "solution";
    need(!fs::is_symlink(link) || fs::weakly_canonical(link) == fs::weakly_canonical(lesson.solution_folder()),
         "the link `solution` leads somewhere else");
    return {"the files", faults.empty(), faults.empty() ? "are complete" : faults};
}

/// Makes the attempt's program in `folder`, or says why it cannot.
std::optional<std::string> unfold(const Lesson& lesson, const fs::path& attempt, const fs::path& folder) {
    const std::string text = support::read_file(attempt).value_or("");
    if (attempt.extension() == ".cu") {
        support::write_file(folder / lesson.file, text);
        return std::nullopt;
    }
    if (text.starts_with("--- ") || text.starts_with("diff "))
        return "needs a first line that says what the attempt is";
    if (!support::find_program("patch")) throw std::runtime_error("`verify` needs the program `patch`. Install it.");
    const support::ProcessResult applied =
        support::run_process({{"patch", "--force", "--quiet", "--reject-file=-", "--output", lesson.file, "--input",
                               attempt, lesson.is_problem() ? lesson.solution() : lesson.original()},
                              folder});
    if (applied.succeeded()) return std::nullopt;
    return fmt::format("does not apply to the {}: {}{}", lesson.is_problem() ? "solution" : "buggy file",
                       applied.output, applied.errors);
}

Proof prove_attempt(const Lesson& lesson, const fs::path& attempt, bool must_pass, CheckOptions options) {
    Proof proof{attempt.lexically_relative(lesson.solution_folder())};
    const support::TemporaryFolder folder;
    if (const auto fault = unfold(lesson, attempt, folder.path())) return {proof.subject, false, *fault};
    if (support::read_file(folder.path() / lesson.file) ==
        support::read_file(must_pass ? lesson.solution() : lesson.original())) {
        return {proof.subject, false, must_pass ? "is the solution itself" : "changes nothing"};
    }
    options.directory = folder.path();
    return prove_answer(lesson, proof.subject, lesson.file, must_pass, options);
}

Proof prove_real_cuda(const fs::path& program) {
    const auto [objection, trouble] = ask_nvcc(program);
    if (!trouble.empty()) return {"nvcc", false, "does not work (CLINIC_NVCC=none leaves it out): " + trouble};
    if (!objection) return {"nvcc", true, "accepts " + shown_path(program)};
    return {"nvcc", false,
            fmt::format("refuses {}:{}: {}", shown_path(program), objection->place.line, objection->message)};
}

}  // namespace

Proof prove_original(const Lesson& lesson, const CheckOptions& options) {
    return lesson.is_problem() ? prove_skeleton(lesson, options) : prove_bug(lesson, options);
}

Proof prove_solution(const Lesson& lesson, const CheckOptions& options) {
    const Verdict fix = check(lesson, lesson.solution(), options);
    return steady({"the solution", fix.report.passed && fix.report.findings.empty(), account_of(fix.report)}, fix);
}

Proof prove_answer(const Lesson& lesson, const std::string& subject, const std::string& file, bool must_pass,
                   CheckOptions options) {
    Proof proof{subject};
    if (!must_pass) options.further_seeds = 0;
    const Verdict verdict = check(lesson, file, options);
    const report::Report& report = verdict.report;
    proof.holds = was_run(report) && report.passed == must_pass;
    proof.detail = account_of(report);
    if (!proof.holds)
        proof.detail = (must_pass ? "must pass, and " : "must compile and be refused, and ") + proof.detail;
    if (proof.holds && lesson.partial_credit && !must_pass) {
        proof.detail.insert(std::strlen("fails"), fmt::format(", and earns {:.0f}%", 100 * credit_of(lesson, report)));
    }
    return steady(proof, verdict);
}

std::vector<Proof> verify(const Lesson& lesson, CheckOptions options) {
    options.with_hidden = true;
    std::vector<Proof> proofs{prove_files(lesson), prove_original(lesson, options)};
    for (const std::string& warning : warnings_about_tags(lesson)) proofs.push_back({"the tags", true, warning, true});
    if (!fs::is_regular_file(lesson.solution())) return proofs;

    proofs.push_back(prove_solution(lesson, options));
    for (const bool must_pass : {false, true}) {
        for (const fs::path& attempt : attempts_in(lesson.solution_folder() / (must_pass ? "right" : "wrong"))) {
            proofs.push_back(prove_attempt(lesson, attempt, must_pass, options));
        }
    }
    if (!toolchain::find_nvcc()) return proofs;
    for (const fs::path& program : {lesson.original(), lesson.solution()}) proofs.push_back(prove_real_cuda(program));
    return proofs;
}

}  // namespace clinic::workbook
