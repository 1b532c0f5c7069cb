#include "test_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

runner::TestResults run_file(const Lesson& lesson, Cases cases, runner::TestJob job) {
    const support::TemporaryFolder folder;
    job.folder = folder.path();
    job.test_library = built_test(lesson, cases);
    const fs::path job_file = job.folder / "job";
    runner::write_job(job_file, job);
    const support::Command command{.arguments = {toolchain::installation().prefix / "lib/clinic-test-host", job_file},
                                   .inherit_streams = job.policy.show_catch_output || !job.policy.debugger.empty()};
    const runner::Supervised ended = runner::supervise(command, {});
    if (ended.stop == runner::Stop::Interrupt) throw runner::Interrupted();
    auto results = runner::read_results(job);
    if (!results || !results->report.tests || results->report.tests->empty()) {
        throw std::runtime_error(fmt::format("the {}test of `{}` {}.\n{}{}", cases == Cases::Hidden ? "hidden " : "",
                                             lesson.id, results ? "has no TEST_CASE" : "did not run to its end",
                                             ended.process.output, ended.process.errors));
    }
    report::Report& report = results->report;
    report.passed =
        !report::has_errors(report.findings) && std::ranges::all_of(*report.tests, &report::TestResult::passed);
    return std::move(*results);
}

void add_hidden(Verdict& verdict, const runner::TestResults& hidden) {
    report::Report& whole = verdict.report;
    verdict.visible = whole;
    verdict.wrong_result |= hidden.wrong_result;
    verdict.tolerance_used = std::max(verdict.tolerance_used, hidden.tolerance_used);
    for (const report::TestResult& test : hidden.report.tests.value()) whole.tests->emplace_back(test).hidden = true;
    for (const report::Finding& finding : hidden.report.findings) {
        const auto same = [&finding](const report::Finding& other) {
            return other.kind == finding.kind && other.severity == finding.severity && other.place == finding.place;
        };
        if (std::ranges::none_of(verdict.visible->findings, same)) whole.findings.push_back(finding);
    }
    if (whole.outcome == report::Outcome::Exited && !whole.problem) {
        whole.outcome = hidden.report.outcome;
        whole.exit_code = hidden.report.exit_code;
        whole.problem = hidden.report.problem;
    }
    if (whole.passed && !hidden.report.passed) {
        whole.activity = hidden.report.activity;
        whole.buffers = hidden.report.buffers;
    }
    whole.passed &= hidden.report.passed;
}

/// The hidden cases get a process of their own, so that nothing of theirs can reach the visible report.
Verdict run_once(const Lesson& lesson, runner::TestJob job, bool with_hidden) {
    Verdict verdict{run_file(lesson, Cases::Visible, job)};
    job.evidence = verdict.evidence;
    if (with_hidden && fs::exists(lesson.hidden_test())) add_hidden(verdict, run_file(lesson, Cases::Hidden, job));
    return verdict;
}

}  // namespace

Verdict run_cases(const Lesson& lesson, runner::TestJob job, const CheckOptions& options) {
    // Rounding that comes this near will go over the edge for some student of a large class.
    constexpr double kNearTolerance = 0.25;
    constexpr unsigned kTimesAsMany = 8;
    Verdict verdict = run_once(lesson, job, options.with_hidden);
    const auto seeds = [&] {
        const bool is_near = verdict.report.passed && verdict.tolerance_used > kNearTolerance;
        return options.further_seeds * (is_near ? kTimesAsMany : 1);
    };
    for (unsigned number = 1; number <= seeds(); ++number) {
        job.policy.seed = options.policy.seed + std::to_string(number);
        Verdict other = run_once(lesson, job, options.with_hidden);
        verdict.tolerance_used = std::max(verdict.tolerance_used, other.tolerance_used);
        if (other.report.passed == verdict.report.passed) continue;
        other.dissenting_seed = job.policy.seed;
        return other;
    }
    return verdict;
}

std::vector<std::string> warnings_about_tags(const Lesson& lesson) {
    const Verdict listed = run_once(lesson, {}, true);
    std::vector<std::string> warnings;
    for (const std::string& name : listed.tagged_as_hidden) {
        warnings.push_back(fmt::format(
            "In {}, \"{}\" is tagged as if it were hidden. It runs like any case, and students can read it. To hide "
            "it, move it to hidden.cpp.",
            shown_path(lesson.visible_test()), name));
    }
    const auto is_weighted = [](const report::TestResult& test) { return test.weight != 1; };
    if (!lesson.partial_credit && std::ranges::any_of(listed.report.tests.value(), is_weighted)) {
        warnings.push_back(
            fmt::format("The weights of `{}` count only with `partial_credit = true` in its lesson.toml.", lesson.id));
    }
    return warnings;
}

}  // namespace clinic::workbook
