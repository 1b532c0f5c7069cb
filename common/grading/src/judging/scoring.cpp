#include <fmt/core.h>

#include <algorithm>

#include "judging/judge.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

using report::Outcome;

constexpr std::size_t kMaxFeedbackBytes = 6000;

std::string summary_of(const report::Report& report, std::size_t passed, std::size_t tests) {
    switch (report.outcome) {
        case Outcome::CompileError: return "it does not compile";
        case Outcome::Unsupported: return "it needs something that the checker lacks";
        case Outcome::Crashed: return "it crashed";
        case Outcome::Timeout: return "it did not finish";
        case Outcome::Exited: break;
    }
    return fmt::format("{} of {} test{} passed", passed, tests, tests == 1 ? "" : "s");
}

std::string feedback_on(const Verdict& verdict, const std::vector<report::TestResult>& tests, bool show_findings) {
    const report::TextStyle style{.source_line = verdict.source_lookup()};
    const report::Report& report = verdict.report;
    std::string faults;
    if (show_findings || report.outcome == Outcome::CompileError) faults = report::render(report.findings, style);
    if (report.problem) faults += report::render(*report.problem, style);
    std::string failures;
    for (const report::TestResult& test : tests) {
        if (!test.passed) failures += fmt::format("Test failed: {}\n{}\n", test.name, test.message);
    }
    return valid_text(shortened(faults, kMaxFeedbackBytes) + shortened(failures, kMaxFeedbackBytes));
}

}  // namespace

LessonGrade score(const Task& task, const Verdict& verdict, bool show_findings) {
    const report::Report& report = verdict.report;
    const std::vector<report::TestResult> tests = report.tests.value_or(std::vector<report::TestResult>{});
    const std::size_t passed = std::count_if(tests.begin(), tests.end(), [](const auto& test) { return test.passed; });
    LessonGrade grade{.id = task.lesson.id,
                      .max_score = task.points,
                      .status = report.passed ? Status::Passed : Status::Failed,
                      .summary = summary_of(report, passed, tests.size()),
                      .review = verdict.concerns};
    if (report.passed) {
        grade.score = task.points;
    } else {
        if (task.lesson.partial_credit && passed < tests.size())
            grade.score = static_cast<int>(task.points * passed / tests.size());
        grade.feedback = feedback_on(verdict, tests, show_findings);
        grade.reproduce = fmt::format("clinic check {} --file {}{}", task.lesson.id, task.lesson.file,
                                      verdict.seed.empty() ? "" : " --seed " + verdict.seed);
    }
    for (const report::Finding& finding : report.findings) {
        const std::string kind(report::slug(finding.kind));
        const bool is_new = std::count(grade.findings.begin(), grade.findings.end(), kind) == 0;
        if (finding.severity == report::Severity::Error && is_new) grade.findings.push_back(kind);
    }

    // The program may be right, so it is not failed.
    if (report.outcome == Outcome::Unsupported && report.problem)
        grade.review.push_back(valid_text(shortened(report.problem->message, 500)));
    if (!grade.review.empty()) {
        if (!tests.empty()) grade.review.push_back(fmt::format("the tests alone would give {}", grade.score));
        grade.status = Status::NeedsReview;
        grade.summary = "a teacher will look at it";
        grade.score = 0;
    }
    return grade;
}

}  // namespace clinic::grading
