#include <fmt/core.h>

#include <algorithm>

#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {

std::string junit_report(const Results& results) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
    for (const StudentGrade& student : results.students) {
        // Jenkins takes what follows the last dot for the class.
        std::string suite = escaped(student.id);
        std::replace(suite.begin(), suite.end(), '.', '_');
        std::string cases;
        int failures = 0;
        int errors = 0;
        for (const LessonGrade& lesson : student.lessons) {
            cases += fmt::format(R"(  <testcase classname="clinic.{}" name="{}">)", suite, escaped(lesson.id));
            if (lesson.status != Status::Passed) {
                const bool is_undecided = lesson.status == Status::NeedsReview;
                ++(is_undecided ? errors : failures);
                cases += fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)", is_undecided ? "error" : "failure",
                                     slug(lesson.status), escaped(lesson.summary), escaped(feedback_text(lesson)));
            }
            cases += "</testcase>\n";
        }
        xml += fmt::format(
            " <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"0\">\n{} </testsuite>\n",
            escaped(student.id), student.lessons.size(), failures, errors, cases);
    }
    return xml + "</testsuites>\n";
}

}  // namespace clinic::grading
