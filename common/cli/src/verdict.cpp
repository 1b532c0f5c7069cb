#include "verdict.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "clinic/report/html.hpp"
#include "clinic/report/json.hpp"
#include "clinic/support/files.hpp"
#include "clinic/workbook/check.hpp"
#include "markdown.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

namespace fs = std::filesystem;
using report::Outcome;

/// /dev/stdout or a pipe is written to; only a regular file is replaced.
void write_output(const std::string& path, const std::string& content) {
    if (fs::is_regular_file(fs::symlink_status(path)) || !fs::exists(path)) return support::write_file(path, content);
    if (!(std::ofstream(path, fs::is_regular_file(path) && !path.starts_with("/dev/") ? std::ios::trunc : std::ios::app)
          << content << std::flush)) {
        throw std::runtime_error(fmt::format("cannot write {}.", path));
    }
}

std::string reason_of(const workbook::Lesson& lesson, const report::Report& report) {
    switch (report.outcome) {
        case Outcome::CompileError: return "it does not compile";
        case Outcome::Unsupported: return "it needs something that this back end lacks";
        case Outcome::Crashed: return "it crashed";
        case Outcome::Timeout: return "it did not finish";
        case Outcome::Exited: break;
    }
    const auto errors = std::count_if(report.findings.begin(), report.findings.end(),
                                      [](const auto& finding) { return finding.severity == report::Severity::Error; });
    const std::vector<report::TestResult>& tests = *report.tests;
    const auto passed = std::count_if(tests.begin(), tests.end(), [](const auto& test) { return test.passed; });
    // After FAILED, "no errors found" would read as a contradiction.
    if (lesson.symptoms_only || (errors == 0 && !report.passed))
        return fmt::format("{} of {} passed", passed, counted(tests.size(), "test"));
    return fmt::format("{} of {} passed, {}", passed, counted(tests.size(), "test"),
                       errors == 0 ? "no errors found" : counted(errors, "error") + " found");
}

}  // namespace

std::vector<std::string> complaints_in(const report::Report& report, const report::TextStyle& style) {
    std::vector<std::string> complaints;
    const auto add_findings = [&](report::Severity severity) {
        for (const report::Finding& finding : report.findings) {
            if (finding.severity == severity) complaints.push_back(report::render(finding, style));
        }
    };
    add_findings(report::Severity::Error);
    if (report.problem) complaints.push_back(report::render(*report.problem, style));
    for (const report::TestResult& test : report.tests.value_or(std::vector<report::TestResult>{})) {
        if (test.passed) continue;
        std::string text =
            fmt::format("{} {}\n", paint("Test failed:", Role::Bad, style), report::printable(test.name));
        for (const std::string& line : lines_of(indented(test.message, "  "))) {
            for (const std::string& part : wrapped(line, style.width, "    ")) text += part + '\n';
        }
        complaints.push_back(text);
    }
    add_findings(report::Severity::Note);
    return complaints;
}

std::string summary_of(const workbook::Lesson& lesson, const report::Report& report, const report::TextStyle& style) {
    const bool judged = report.outcome != Outcome::Unsupported;
    const std::string word =
        report.passed ? paint("PASSED", Role::Good, style) : paint(judged ? "FAILED" : "NOT JUDGED", Role::Bad, style);
    return fmt::format("{} {}: {}", word, report::printable(lesson.id), reason_of(lesson, report));
}

std::string render_hints(const workbook::Lesson& lesson, std::size_t count, const report::TextStyle& style) {
    if (lesson.hints.empty()) return "This lesson has no hints.\n";
    std::string markdown;
    for (std::size_t index = 0; index < std::min(count, lesson.hints.size()); ++index) {
        markdown += fmt::format("**Hint {} of {}:** {}\n\n", index + 1, lesson.hints.size(), lesson.hints[index]);
    }
    if (workbook::has_earned_remedies(lesson, count))
        markdown += "From now on, this lesson's findings suggest a remedy. ";
    if (count >= lesson.hints.size() && fs::exists(lesson.solution())) {
        markdown += fmt::format("If you are still stuck, `clinic solution {}` shows {}.", lesson.id,
                                lesson.is_problem() ? "an answer" : "the fix");
    }
    return render_markdown(markdown, style);
}

int exit_status_of(const report::Report& report) {
    if (report.outcome == Outcome::Unsupported) return kNotCarriedOut;
    return report.passed ? kAllIsWell : kProgramAtFault;
}

void ReportFiles::declare(Arguments& arguments) {
    arguments.text("--report", json, "FILE", "Also write the result as JSON");
    arguments.text("--html", html, "FILE", "Also write a page with pictures of this run");
}

void ReportFiles::require_writable() const {
    for (const fs::path path : {json, html}) {
        if (path.empty()) continue;
        if (path.extension() == ".cu" || path.extension() == ".cpp") {
            throw std::runtime_error(
                fmt::format("a report would replace the program {}. Name another file.", path.string()));
        }
        fs::path existing = fs::absolute(path);
        while (!fs::exists(existing)) existing = existing.parent_path();
        const bool is_the_file = existing == fs::absolute(path);
        if (fs::is_directory(existing) == is_the_file || access(existing.c_str(), W_OK) != 0) {
            throw std::runtime_error(fmt::format("cannot write {}. Name a file in a folder of yours.", path.string()));
        }
    }
}

void ReportFiles::write(const report::Report& report) const {
    if (!html.empty()) write_output(html, report::to_html(report, report::read_source_line, program_name()));
    if (!json.empty()) write_output(json, report::to_json(report));
}

int LessonCheck::run(Context& context, const workbook::Lesson& lesson) const {
    files.require_writable();
    workbook::CheckOptions options{backend};
    options.with_hidden = with_hidden;
    options.policy.seed = seed;
    options.policy.pictures = !files.html.empty();
    options.policy.show_catch_output = catch_output;
    if (timeout > 0) {
        options.policy.limits.cpu_seconds = timeout;
        options.policy.limits.wall_seconds = std::max(options.policy.limits.wall_seconds, 4 * timeout);
    }
    runner::usable_backend(backend);
    workbook::Workspace* workspace = file.empty() ? &context.workspace() : nullptr;
    options.remedies =
        workspace != nullptr && workbook::has_earned_remedies(lesson, workspace->progress().of(lesson).hints_seen);
    const std::string checked = workspace != nullptr ? workbook::shown_path(workspace->open(lesson)) : file;
    const report::TextStyle style = style_for(stdout);
    if (!brief) fmt::print("Checking {}\n\n", report::printable(checked));

    runner::catch_interrupts();
    workbook::Verdict verdict = workbook::check(lesson, checked, options);
    report::Report& report = verdict.report;
    const auto present = [&] {
        if (workspace != nullptr) workspace->set_done(lesson, report.passed);
        files.write(report);
        // Catch2 has already shown all that the tests saw.
        if (!brief && (!catch_output || report.tests->empty())) {
            for (const std::string& complaint : complaints_in(report, style)) fmt::print("{}\n", complaint);
        }
        fmt::print("{}\n", summary_of(lesson, report, style));
    };
    for (const std::string& warning : verdict.warnings) remark(warning);
    present();
    if (!verdict.comparison.empty()) fmt::print("{}\n", verdict.comparison);

    // nvcc is slow, so it speaks after the verdict, and only to take it back.
    if (report.passed && backend == "cpu") {
        const auto [objection, trouble] = workbook::ask_nvcc(checked);
        if (!trouble.empty()) remark("nvcc could not give its opinion (CLINIC_NVCC=none leaves it out): " + trouble);
        if (objection) {
            fmt::print("\nBut nvcc refuses this file.\n\n");
            workbook::take_back(report, *objection);
            present();
        }
    }
    return exit_status_of(report);
}

}  // namespace clinic::cli
