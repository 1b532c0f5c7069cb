// The results that course platforms read, each for one student.
#include <fmt/chrono.h>
#include <fmt/core.h>

#include <cstdlib>

#include "json.hpp"
#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

std::string headline(const StudentGrade& student) {
    std::string text = fmt::format("{} of {} points.\n", student.score(), student.max_score());
    if (student.late_penalty() > 0) text += lateness_text(student) + '\n';
    for (const Unplaced& file : student.unplaced) text += fmt::format("Not graded: {}: {}\n", file.path, file.reason);
    return shortened(text, 4000);
}

/// What the platforms show to the student is in `tests`. The reasons for a review are for the staff.
Json staff_data(const Results& results) {
    Json reviews = Json::object();
    for (const LessonGrade& lesson : results.students.front().lessons) {
        if (lesson.status == Status::NeedsReview) reviews[lesson.id] = lesson.review;
    }
    return {
        {"workbook_version", results.workbook_version}, {"isolation", results.isolation}, {"needs_review", reviews}};
}

std::string variable_or(const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace

std::string gradescope_result(const Results& results) {
    const StudentGrade& student = results.students.front();
    Json tests = Json::array();
    for (const LessonGrade& lesson : student.lessons) {
        tests.push_back({{"name", lesson.id},
                         {"score", lesson.score},
                         {"max_score", lesson.max_score},
                         {"status", lesson.status == Status::Passed ? "passed" : "failed"},
                         {"tags", Words{std::string(slug(lesson.status))}},
                         {"output", feedback_text(lesson)}});
    }
    // One test that is not visible would hide the total, so the reasons for a review go in `extra_data` alone.
    // The default format would read <<<...>>> as markup.
    return dumped({{"score", student.score()},
                   {"output", headline(student)},
                   {"output_format", "text"},
                   {"test_output_format", "text"},
                   {"extra_data", staff_data(results)},
                   {"tests", tests}});
}

std::string prairielearn_result(const Results& results) {
    const StudentGrade& student = results.students.front();
    Json tests = Json::array();
    for (const LessonGrade& lesson : student.lessons) {
        tests.push_back({{"name", lesson.id},
                         {"points", lesson.score},
                         {"max_points", lesson.max_score},
                         {"output", feedback_text(lesson)}});
    }
    return dumped({{"gradable", true},
                   {"score", static_cast<double>(student.score()) / std::max(student.max_score(), 1)},
                   {"output", headline(student)},
                   {"extra_data", staff_data(results)},
                   {"tests", tests}});
}

std::string classroom50_result(const Results& results) {
    const StudentGrade& student = results.students.front();
    Json tests = Json::array();
    for (const LessonGrade& lesson : student.lessons) {
        tests.push_back({{"test-name", lesson.id},
                         {"passed", lesson.status == Status::Passed},
                         {"score", lesson.score},
                         {"max-score", lesson.max_score},
                         {"output", feedback_text(lesson)}});
    }
    const std::string commit = variable_or("COMMIT_URL", "unknown");
    return dumped({{"schema", "classroom50/result/v1"},
                   {"classroom", variable_or("CLASSROOM", "")},
                   {"assignment", variable_or("ASSIGNMENT", "")},
                   {"assignment_type", variable_or("ASSIGNMENT_TYPE", "individual")},
                   {"owner", variable_or("OWNER", student.id)},
                   {"submission", variable_or("SUBMISSION_TAG", "submit/unknown")},
                   {"commit", commit},
                   {"release", variable_or("RELEASE_URL", commit)},
                   {"review", variable_or("REVIEW_URL", commit)},
                   {"datetime", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
                   {"score", student.score()},
                   {"max-score", student.max_score()},
                   {"tests", tests}});
}

}  // namespace clinic::grading
