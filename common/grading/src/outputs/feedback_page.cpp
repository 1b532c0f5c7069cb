// One student's page.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "judging/judge.hpp"
#include "outputs/outputs.hpp"
#include "outputs/pages.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

/// Markup by line.
using FindingsInFile = std::map<int, std::string>;

/// The numbered lines, in parts that each end where something was found. It takes what it has shown out of `findings`.
Json listing_of(std::string_view source, FindingsInFile& findings) {
    Json parts = Json::array();
    std::string lines;
    for (int number = 1; !source.empty(); ++number) {
        const std::string_view line = source.substr(0, source.find('\n'));
        source.remove_prefix(std::min(line.size() + 1, source.size()));
        lines += fmt::format("{:4}  {}\n", number, line);
        const auto found = findings.extract(number);
        if (found.empty() && !source.empty()) continue;
        parts.push_back({{"lines", std::exchange(lines, "")}, {"findings", found ? found.mapped() : ""}});
    }
    return parts;
}

void add_verdict(Json& values, const Verdict& verdict, Disclosure disclosure) {
    const report::Report shown = as_shown(verdict, disclosure);
    const report::SourceLookup source = verdict.source_lookup();
    std::map<std::string, FindingsInFile> findings;
    for (const report::Finding& finding : shown.findings)
        findings[finding.place.file][finding.place.line] += report::html_fragment(finding, source);
    if (shown.problem)
        findings[shown.problem->place.file][shown.problem->place.line] += report::html_fragment(*shown.problem, source);

    for (const auto& [name, text] : verdict.sources) {
        values["files"].push_back(
            {{"name", name}, {"is_open", !verdict.report.passed}, {"parts", listing_of(text, findings[name])}});
    }
    std::string faults;
    for (const auto& elsewhere : findings) {
        for (const auto& line : elsewhere.second) faults += line.second;
    }
    if (!verdict.report.passed) {
        for (const report::TestResult& test : shown.tests.value()) faults += report::html_fragment(test);
    }
    values["faults"] = faults;
}

}  // namespace

std::string file_name_of(const StudentGrade& student) {
    constexpr std::size_t kMaxNameBytes = 60;
    std::string name = student.id.substr(0, kMaxNameBytes);
    const auto is_unsafe = [](unsigned char letter) {
        return letter > 'z' || (std::isalnum(letter) == 0 && letter != '-');
    };
    std::replace_if(name.begin(), name.end(), is_unsafe, '_');
    return fmt::format("{}{}", name, name == student.id ? "" : '-' + digest(student.id).substr(0, 8));
}

std::string feedback_path(const StudentGrade& student) { return "feedback/" + file_name_of(student) + ".html"; }

std::string feedback_page(const Results& results, const StudentGrade& student,
                          const std::vector<std::optional<Verdict>>& verdicts) {
    Json values{{"score", student.score()},
                {"max_score", student.max_score()},
                {"is_provisional", student.needs_review()},
                {"lateness", lateness_text(student)}};
    for (std::size_t number = 0; number < student.lessons.size(); ++number) {
        const LessonGrade& lesson = student.lessons[number];
        Json entry{{"id", lesson.id},
                   {"score", lesson.score},
                   {"max_score", lesson.max_score},
                   {"status", std::string(slug(lesson.status))},
                   {"summary", lesson.summary},
                   {"by_hand", lesson.override_reason.has_value()},
                   {"reason", lesson.override_reason.value_or("")},
                   {"reproduce", lesson.reproduce},
                   {"diagnosis_mark", shown_mark(lesson)}};
        if (const std::optional<Verdict>& verdict = verdicts.at(number)) {
            add_verdict(entry, *verdict, {results.show_findings, results.show_hidden});
        } else {
            entry["plain_feedback"] = lesson.feedback;
        }
        values["lessons"].push_back(std::move(entry));
    }
    add_unplaced(values["unplaced"], student.unplaced);
    return page_from("feedback.html", fmt::format("{}: {}", results.title, shown_name(student)), std::move(values)) +
           kFeedbackPageMark + '\n';
}

}  // namespace clinic::grading
