#include "clinic/grading/results.hpp"

#include <algorithm>

namespace clinic::grading {

std::string_view slug(Status status) {
    switch (status) {
        case Status::Passed: return "passed";
        case Status::Failed: return "failed";
        case Status::Missing: return "missing";
        case Status::NeedsReview: return "needs-review";
    }
    return "";
}

int StudentGrade::score() const {
    int sum = 0;
    for (const LessonGrade& lesson : lessons) sum += lesson.score;
    return sum;
}

int StudentGrade::max_score() const {
    int sum = 0;
    for (const LessonGrade& lesson : lessons) sum += lesson.max_score;
    return sum;
}

bool StudentGrade::needs_review() const {
    return std::any_of(lessons.begin(), lessons.end(),
                       [](const LessonGrade& lesson) { return lesson.status == Status::NeedsReview; });
}

}  // namespace clinic::grading
