#include <fmt/core.h>

#include "outputs/csv.hpp"
#include "outputs/outputs.hpp"

namespace clinic::grading {

std::string grades_table(const Results& results) {
    std::string text = "student,name,score,max_score,needs_review,late";
    if (!results.students.empty()) {
        for (const LessonGrade& lesson : results.students.front().lessons) text += ',' + csv_cell(lesson.id);
    }
    for (const StudentGrade& student : results.students) {
        text += fmt::format("\r\n{},{},{},{},{},{}", csv_cell(student.id), csv_cell(student.name), student.score(),
                            student.max_score(), student.needs_review() ? "yes" : "no", student.late ? "yes" : "no");
        for (const LessonGrade& lesson : student.lessons)
            text += lesson.status == Status::NeedsReview ? ",needs-review" : fmt::format(",{}", lesson.score);
    }
    return text + "\r\n";
}

}  // namespace clinic::grading
