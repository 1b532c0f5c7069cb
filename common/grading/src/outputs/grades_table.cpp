#include <fmt/core.h>

#include <algorithm>

#include "outputs/csv.hpp"
#include "outputs/outputs.hpp"

namespace clinic::grading {

std::string grades_table(const Results& results) {
    const bool has_penalties =
        std::ranges::any_of(results.students, [](const auto& it) { return it.late_percent > 0; });
    std::string text = "student,name,score,max_score,needs_review,late";
    if (!results.students.empty()) {
        const std::vector<LessonGrade>& lessons = results.students.front().lessons;
        for (const LessonGrade& lesson : lessons) text += ',' + csv_cell(lesson.id);
        for (const LessonGrade& lesson : lessons) {
            if (lesson.diagnosis_mark.max_score > 0) text += ',' + csv_cell(lesson.id + ":diagnosis");
        }
    }
    if (has_penalties) text += ",late_penalty";
    for (const StudentGrade& student : results.students) {
        text += fmt::format("\r\n{},{},{},{},{},{}", csv_cell(student.id), csv_cell(student.name), student.score(),
                            student.max_score(), student.needs_review() ? "yes" : "no", student.late ? "yes" : "no");
        for (const LessonGrade& lesson : student.lessons)
            text += lesson.status == Status::NeedsReview ? ",needs-review" : fmt::format(",{}", lesson.score);
        for (const LessonGrade& lesson : student.lessons) {
            const DiagnosisMark& mark = lesson.diagnosis_mark;
            if (mark.max_score > 0)
                text += lesson.awaits_diagnosis_mark() ? ",needs-review" : fmt::format(",{}", mark.score.value_or(0));
        }
        if (has_penalties) text += fmt::format(",{}", student.late_penalty());
    }
    return text + "\r\n";
}

}  // namespace clinic::grading
