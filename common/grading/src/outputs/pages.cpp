// The class's page, each student's, and the written diagnoses.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "judging/judge.hpp"
#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

constexpr std::string_view kTableStyles =
    "table{border-collapse:collapse;display:block;overflow-x:auto;overflow-wrap:normal}"
    "th,td{border-bottom:1px solid var(--rule);padding:.25rem .7rem;text-align:left}"
    ".passed{color:var(--good)}.failed,.needs-review{color:var(--bad)}.missing{color:var(--quiet)}";

std::string element(std::string_view tag, std::string_view text) {
    return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string section(std::string_view heading, const std::string& body) {
    return body.empty() ? "" : element("h2", heading) + body + '\n';
}

std::string table(const Words& headings, const std::string& rows) {
    if (rows.empty()) return "";
    std::string html = "<table><tr>";
    for (const std::string& heading : headings) html += element("th", heading);
    return html + "</tr>\n" + rows + "</table>";
}

std::string table_row(const Words& cells) {
    std::string html = "<tr>";
    for (const std::string& cell : cells) html += element("td", cell);
    return html + "</tr>\n";
}

std::string page(const std::string& title, const std::string& body) {
    return report::html_page(title, element("h1", title) + body, kTableStyles);
}

std::string shown_name(const StudentGrade& student) {
    return student.name == student.id ? student.id : fmt::format("{} ({})", student.name, student.id);
}

std::string unplaced_rows(const std::vector<Unplaced>& files) {
    std::string rows;
    for (const Unplaced& file : files) rows += table_row({file.path, file.reason});
    return rows;
}

std::string commonest(const std::map<std::string, int>& counts) {
    std::multimap<int, std::string, std::greater<>> by_count;
    for (const auto& [kind, count] : counts) by_count.emplace(count, kind);
    std::string text;
    for (const auto& [count, kind] : by_count) text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", kind, count);
    return text;
}

std::string lesson_row(const Results& results, std::size_t number) {
    std::map<Status, int> statuses;
    std::map<std::string, int> findings;
    double points = 0;
    for (const StudentGrade& student : results.students) {
        const LessonGrade& lesson = student.lessons.at(number);
        ++statuses[lesson.status];
        points += lesson.score;
        for (const std::string& kind : lesson.findings) ++findings[kind];
    }
    const LessonGrade& lesson = results.students.front().lessons[number];
    Words cells{lesson.id, fmt::format("{:.1f} of {}", points / results.students.size(), lesson.max_score)};
    for (const Status status : {Status::Passed, Status::Failed, Status::Missing, Status::NeedsReview})
        cells.push_back(std::to_string(statuses[status]));
    cells.push_back(commonest(findings));
    return table_row(cells);
}

std::string student_row(const StudentGrade& student) {
    std::string html =
        fmt::format("<tr><td><a href=\"{}\">{}</a>{}</td><td>{}</td>", feedback_path(student),
                    escaped(shown_name(student)), student.late ? " <small>late</small>" : "", student.score());
    for (const LessonGrade& lesson : student.lessons) {
        const bool has_points = lesson.status == Status::Passed || lesson.status == Status::Failed;
        html += fmt::format("<td class=\"{}\">{}{}</td>", slug(lesson.status),
                            has_points ? std::to_string(lesson.score) : std::string(slug(lesson.status)),
                            lesson.override_reason ? " <small>set by hand</small>" : "");
    }
    return html + "</tr>\n";
}

std::string faults_of(const Verdict& verdict, bool show_findings) {
    const report::Report& report = verdict.report;
    const report::SourceLookup source = verdict.source_lookup();
    std::string html;
    if (show_findings || report.outcome == report::Outcome::CompileError) {
        for (const report::Finding& finding : report.findings) html += report::html_fragment(finding, source);
    }
    if (report.problem) html += report::html_fragment(*report.problem, source);
    for (const report::TestResult& test : report.tests.value_or(std::vector<report::TestResult>{}))
        html += report::html_fragment(test);
    return html;
}

}  // namespace

std::string feedback_path(const StudentGrade& student) {
    constexpr std::size_t kMaxNameBytes = 60;
    std::string name = student.id.substr(0, kMaxNameBytes);
    const auto is_unsafe = [](unsigned char letter) {
        return letter > 'z' || (std::isalnum(letter) == 0 && letter != '-');
    };
    std::replace_if(name.begin(), name.end(), is_unsafe, '_');
    return fmt::format("feedback/{}{}.html", name, name == student.id ? "" : '-' + digest(student.id).substr(0, 8));
}

std::string feedback_page(const Results& results, const StudentGrade& student, const std::filesystem::path& folder) {
    std::string body = kFeedbackPageMark;
    body += element("p", fmt::format("{} of {} points{}.{}", student.score(), student.max_score(),
                                     student.needs_review() ? " so far" : "", student.late ? " It came in late." : ""));
    for (const LessonGrade& lesson : student.lessons) {
        body += element("h2", fmt::format("{}: {} of {}", lesson.id, lesson.score, lesson.max_score));
        body += fmt::format("<p><b class=\"{0}\">{0}</b>: {1}</p>\n", slug(lesson.status), escaped(lesson.summary));
        if (lesson.override_reason) body += element("p", "The teacher set the points: " + *lesson.override_reason);
        if (lesson.reproduce.empty()) continue;
        const std::optional<Verdict> verdict = stored_verdict(folder, lesson.verdict);
        body += verdict ? faults_of(*verdict, results.show_findings) : element("pre", lesson.feedback);
        body += element("p", "To see it again:") + element("pre", lesson.reproduce);
    }
    body += section("Files that were not graded", table({"File", "Why"}, unplaced_rows(student.unplaced)));
    return page(fmt::format("{}: {}", results.title, shown_name(student)), body);
}

std::string class_page(const Results& results) {
    std::string reviews;
    std::string students;
    std::string unplaced = unplaced_rows(results.unplaced);
    for (const StudentGrade& student : results.students) {
        students += student_row(student);
        unplaced += unplaced_rows(student.unplaced);
        for (const LessonGrade& lesson : student.lessons) {
            if (lesson.status != Status::NeedsReview) continue;
            reviews +=
                fmt::format("<tr>{}{}{}<td>{}</td></tr>\n", element("td", shown_name(student)),
                            element("td", lesson.id), element("td", lesson.file), element("pre", review_text(lesson)));
        }
    }
    Words headings{"Student", "Score"};
    std::string lessons;
    for (std::size_t number = 0; !results.students.empty() && number < results.students[0].lessons.size(); ++number) {
        headings.push_back(results.students[0].lessons[number].id);
        lessons += lesson_row(results, number);
    }
    std::string warnings;
    for (const std::string& warning : results.warnings) warnings += element("p", warning);
    if (!reviews.empty()) {
        reviews = table({"Student", "Lesson", "File", "Why"}, reviews) +
                  element("p", "Enter the points in overrides.csv, then grade again.");
    }
    return page(results.title,
                section("Needs review", reviews) + section("Warnings", warnings) +
                    section("Lessons",
                            table({"Lesson", "Mean", "Passed", "Failed", "Missing", "To review", "Commonest findings"},
                                  lessons)) +
                    section("Students", table(headings, students)) +
                    section("Files that were not graded", table({"File", "Why"}, unplaced)) +
                    element("p", fmt::format("Kernel Clinic {}; back end: {}; isolation: {}.", results.workbook_version,
                                             results.backend, results.isolation)));
}

std::string diagnoses_page(const Results& results) {
    std::string body;
    for (std::size_t number = 0; !results.students.empty() && number < results.students[0].lessons.size(); ++number) {
        body += element("h2", results.students[0].lessons[number].id);
        for (const StudentGrade& student : results.students) {
            const LessonGrade& lesson = student.lessons.at(number);
            body +=
                element("h3", fmt::format("{}: {}", shown_name(student), slug(lesson.status))) +
                (lesson.diagnosis.empty() ? element("p", "Nothing was written.") : element("pre", lesson.diagnosis));
        }
    }
    return page(results.title + ": diagnoses", body);
}

}  // namespace clinic::grading
