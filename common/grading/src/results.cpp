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

namespace {

int earned(const std::vector<LessonGrade>& lessons) {
    int sum = 0;
    for (const LessonGrade& lesson : lessons) sum += lesson.score + lesson.diagnosis_mark.score.value_or(0);
    return sum;
}

}  // namespace

bool LessonGrade::awaits_diagnosis_mark() const {
    return diagnosis_mark.max_score > 0 && !diagnosis_mark.score && !diagnosis.empty();
}

int StudentGrade::late_penalty() const { return earned(lessons) * late_percent / 100; }

int StudentGrade::score() const { return earned(lessons) - late_penalty(); }

int StudentGrade::max_score() const {
    int sum = 0;
    for (const LessonGrade& lesson : lessons) sum += lesson.max_score + lesson.diagnosis_mark.max_score;
    return sum;
}

bool StudentGrade::needs_review() const {
    return std::ranges::any_of(lessons, [](const LessonGrade& lesson) {
        return lesson.status == Status::NeedsReview || lesson.awaits_diagnosis_mark();
    });
}

}  // namespace clinic::grading
