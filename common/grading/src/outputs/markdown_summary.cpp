#include <fmt/core.h>

#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {

std::string markdown_summary(const Results& results) {
    const StudentGrade& student = results.students.front();
    std::string text = fmt::format("# {} of {} points\n", student.score(), student.max_score());
    for (const LessonGrade& lesson : student.lessons) {
        text += fmt::format("\n## {}: {} of {}\n\n", lesson.id, lesson.score, lesson.max_score);
        // Unlike a fenced block, an indented one cannot be closed by what is in it.
        for (const std::string& line : support::split(valid_text(feedback_text(lesson)), '\n'))
            text += "    " + line + '\n';
    }
    return text;
}

}  // namespace clinic::grading
