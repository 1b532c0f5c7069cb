#include <fmt/core.h>

#include <algorithm>

#include "clinic/report/commands.hpp"
#include "clinic/workbook/symptoms.hpp"
#include "judging/judge.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

using report::Outcome;

constexpr std::size_t kMaxFeedbackBytes = 6000;

/// `shown` decides the words, since a crash in a hidden case is hidden too.
std::string summary_of(const report::Report& shown, const std::vector<CaseResult>& cases) {
    switch (shown.outcome) {
        case Outcome::CompileError: return "it does not compile";
        case Outcome::Unsupported: return "it needs something that the checker lacks";
        case Outcome::Crashed: return "it crashed";
        case Outcome::Timeout: return "it did not finish";
        case Outcome::Exited: break;
    }
    return fmt::format("{} of {} test{} passed", std::ranges::count_if(cases, &CaseResult::passed), cases.size(),
                       cases.size() == 1 ? "" : "s");
}

std::string feedback_on(const report::Report& shown, const report::SourceLookup& source) {
    const report::TextStyle style{.source_line = source};
    std::string faults = report::render(shown.findings, style);
    if (shown.problem) faults += report::render(*shown.problem, style);
    std::string failures;
    for (const report::TestResult& test : shown.tests.value()) {
        if (!test.passed) failures += fmt::format("Test failed: {}\n{}\n", test.name, test.message);
    }
    return valid_text(shortened(faults, kMaxFeedbackBytes) + shortened(failures, kMaxFeedbackBytes));
}

/// The student has no hidden cases, no sandbox and other limits, and may have a header that was not sent.
bool fails_at_home(const report::Report& visible) {
    if (visible.passed) return false;
    if (report::has_errors(visible.findings) || !visible.problem) return true;
    const std::string& message = visible.problem->message;
    return visible.outcome == Outcome::CompileError && visible.problem->place.line > 0 &&
           !contains(message, "No such file") && !contains(message, "not found") && !contains(message, "denied");
}

std::string command_that_repeats(const Task& task, const Verdict& verdict) {
    const std::string file = report::shell_word(task.lesson.file);
    if (verdict.only_nvcc_objects) return "nvcc -std=c++17 -c " + file;
    if (!fails_at_home(verdict.visible.value_or(verdict.report))) return "";
    return fmt::format("clinic check {} --file {}{}{}", task.lesson.id, file,
                       verdict.seed.empty() ? "" : " --seed " + verdict.seed, verdict.check_options);
}

}  // namespace

report::Report as_shown(const Verdict& verdict, Disclosure disclosure) {
    const bool withholds = verdict.visible && !disclosure.hidden_cases;
    report::Report shown = withholds ? *verdict.visible : verdict.report;
    if (!shown.tests) shown.tests.emplace();
    if (!disclosure.findings) workbook::keep_only_symptoms(shown);
    if (!withholds || !verdict.report.tests) return shown;

    int hidden = 0;
    int failed = 0;
    for (const report::TestResult& test : *verdict.report.tests) {
        hidden += test.hidden ? 1 : 0;
        failed += test.hidden && !test.passed ? 1 : 0;
    }
    const std::string advice = fmt::format(
        "{} of {} failed. They try inputs that your own tests do not, so read the specification again for sizes and "
        "values that your program does not handle.",
        failed, hidden);
    if (hidden > 0) shown.tests->push_back({"the hidden cases", failed == 0, failed == 0 ? "" : advice});
    return shown;
}

void hold_for_review(LessonGrade& grade, const std::string& reason) {
    if (grade.status != Status::NeedsReview && !grade.cases.empty())
        grade.review.push_back(fmt::format("the tests alone would give {}", grade.score));
    const bool ends_with_score = !grade.cases.empty();
    grade.review.insert(grade.review.end() - (ends_with_score ? 1 : 0), reason);
    grade.status = Status::NeedsReview;
    grade.summary = "a teacher will look at it";
    grade.score = 0;
}

LessonGrade score(const Task& task, const Verdict& verdict, Disclosure disclosure) {
    const report::Report& report = verdict.report;
    const report::Report shown = as_shown(verdict, disclosure);
    // Weights such as 0.1 are not exact, and rounding down must not lose a point by that.
    constexpr double kSlack = 1e-9;
    LessonGrade grade{.id = task.lesson.id,
                      .score = static_cast<int>(task.points * workbook::credit_of(task.lesson, report) + kSlack),
                      .max_score = task.points,
                      .status = report.passed ? Status::Passed : Status::Failed};
    for (const report::TestResult& test : report.tests.value_or(std::vector<report::TestResult>{}))
        grade.cases.push_back({valid_text(test.name), test.passed, test.hidden});
    grade.summary = summary_of(shown, grade.cases);
    if (!report.passed) {
        grade.feedback = feedback_on(shown, verdict.source_lookup());
        if (!verdict.sources.empty()) grade.reproduce = command_that_repeats(task, verdict);
    }
    for (const report::Finding& finding : report.findings) {
        const std::string kind(report::slug(finding.kind));
        const bool is_new = std::count(grade.findings.begin(), grade.findings.end(), kind) == 0;
        if (finding.severity == report::Severity::Error && is_new) grade.findings.push_back(kind);
    }

    for (const std::string& concern : verdict.concerns) hold_for_review(grade, concern);
    // The program may be right, so it is not failed.
    if (report.outcome == Outcome::Unsupported && report.problem)
        hold_for_review(grade, valid_text(shortened(report.problem->message, 500)));
    return grade;
}

}  // namespace clinic::grading
