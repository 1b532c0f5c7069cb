// The teacher's page.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "outputs/copies.hpp"
#include "outputs/outputs.hpp"
#include "outputs/pages.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

std::string commonest(const std::map<std::string, int>& counts) {
    std::multimap<int, std::string, std::greater<>> by_count;
    for (const auto& [kind, count] : counts) by_count.emplace(count, kind);
    std::string text;
    for (const auto& [count, kind] : by_count) text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", kind, count);
    return text;
}

Json lesson_row(const Results& results, std::size_t number) {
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
    const auto students = static_cast<double>(results.students.size());
    return {{"id", lesson.id},
            {"mean", fmt::format("{:.1f} of {}", points / students, lesson.max_score)},
            {"counts",
             {statuses[Status::Passed], statuses[Status::Failed], statuses[Status::Missing],
              statuses[Status::NeedsReview]}},
            {"findings", commonest(findings)}};
}

/// A case is known by its place, since variants may name it differently.
void add_case_rows(Json& rows, const Results& results, std::size_t number) {
    struct Tally {
        const CaseResult* first = nullptr;
        int passed = 0;
        int ran = 0;
    };
    std::vector<Tally> tallies;
    for (const StudentGrade& student : results.students) {
        const std::vector<CaseResult>& cases = student.lessons.at(number).cases;
        for (std::size_t at = 0; at < cases.size(); ++at) {
            if (at == tallies.size()) tallies.push_back({&cases[at]});
            tallies[at].passed += cases[at].passed ? 1 : 0;
            ++tallies[at].ran;
        }
    }
    for (const Tally& tally : tallies) {
        rows.push_back(
            {{"lesson", results.students.front().lessons[number].id},
             {"name", tally.first->name},
             {"hidden", tally.first->hidden},
             {"rate", fmt::format("{} of {} ({}%)", tally.passed, tally.ran, 100 * tally.passed / tally.ran)}});
    }
}

void add_copies(Json& sections, const Results& results, std::size_t number) {
    // About four lines of code.
    constexpr int kTokensInSmallFix = 80;
    if (number >= results.lessons.size()) return;
    const LessonBasis& basis = results.lessons[number];
    Json groups = Json::array();
    for (const auto& [fingerprint, members] : by_fingerprint(results, number)) {
        const bool is_solution = fingerprint == basis.solution_fingerprint;
        if (members.size() < 2 && !is_solution) continue;
        Words names;
        for (const std::size_t member : members) names.push_back(shown_name(results.students[member]));
        std::string also = fingerprint == basis.original_fingerprint ? "the file that was handed out" : "";
        if (is_solution) also = basis.is_public ? "the public solution" : "your solution";
        groups.push_back(
            {{"count", members.size()}, {"students", fmt::format("{}", fmt::join(names, "; "))}, {"also", also}});
    }
    // Students with different variants have no honest reason to agree.
    const bool is_small = !basis.solution_fingerprint.empty() && basis.tokens_changed <= kTokensInSmallFix &&
                          results.students.front().lessons[number].variant.empty();
    if (!groups.empty()) sections.push_back({{"lesson", basis.id}, {"is_small", is_small}, {"groups", groups}});
}

Json student_row(const StudentGrade& student) {
    std::string remark = student.absent ? "sent nothing" : student.late ? "late" : "";
    if (student.late_penalty() > 0) remark = fmt::format("late, less {}", student.late_penalty());
    Json row{{"page", feedback_path(student)},
             {"name", shown_name(student)},
             {"remark", remark},
             {"score", student.score()}};
    for (const LessonGrade& lesson : student.lessons) {
        const std::string status(slug(lesson.status));
        const bool has_points = lesson.status == Status::Passed || lesson.status == Status::Failed;
        std::string shown = has_points ? std::to_string(lesson.score) : status;
        if (lesson.diagnosis_mark.score) shown += fmt::format(" + {}", *lesson.diagnosis_mark.score);
        row["grades"].push_back(
            {{"status", status}, {"shown", shown}, {"by_hand", lesson.override_reason.has_value()}});
    }
    return row;
}

void add_remarks(Json& values, const StudentGrade& student, const LessonGrade& lesson) {
    if (lesson.status == Status::NeedsReview) {
        values["reviews"].push_back({{"page", feedback_path(student)},
                                     {"student", shown_name(student)},
                                     {"lesson", lesson.id},
                                     {"file", lesson.file},
                                     {"why", review_text(lesson)}});
    }
    if (lesson.fits_public_lesson || !lesson.fits_variant_of.empty()) {
        const std::string others = fmt::format("the variant of {}", fmt::join(lesson.fits_variant_of, "; "));
        values["misfits"].push_back({{"student", shown_name(student)},
                                     {"lesson", lesson.id},
                                     {"fits", lesson.fits_public_lesson ? "the public lesson" : others}});
    }
}

}  // namespace

std::string class_page(const Results& results) {
    Json values{{"warnings", results.warnings},
                {"version", results.workbook_version},
                {"backend", results.backend},
                {"isolation", results.isolation}};
    add_unplaced(values["unplaced"], results.unplaced);
    int unmarked = 0;
    for (const StudentGrade& student : results.students) {
        values["students"].push_back(student_row(student));
        add_unplaced(values["unplaced"], student.unplaced);
        for (const LessonGrade& lesson : student.lessons) {
            add_remarks(values, student, lesson);
            unmarked += lesson.awaits_diagnosis_mark() ? 1 : 0;
        }
    }
    if (unmarked > 0) values["unmarked"] = unmarked;
    for (std::size_t number = 0; !results.students.empty() && number < results.students[0].lessons.size(); ++number) {
        values["lessons"].push_back(lesson_row(results, number));
        add_case_rows(values["cases"], results, number);
        add_copies(values["copies"], results, number);
    }
    return page_from("class.html", results.title, std::move(values));
}

}  // namespace clinic::grading
