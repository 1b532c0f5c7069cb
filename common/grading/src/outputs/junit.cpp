#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

void add_suite(pugi::xml_node suite, const StudentGrade& student) {
    const auto count = [&student](Status status) {
        return std::ranges::count(student.lessons, status, &LessonGrade::status);
    };
    suite.append_attribute("name") = valid_text(student.id).c_str();
    suite.append_attribute("tests") = student.lessons.size();
    suite.append_attribute("failures") = count(Status::Failed) + count(Status::Missing);
    suite.append_attribute("errors") = count(Status::NeedsReview);
    suite.append_attribute("skipped") = 0;
    // Jenkins takes what follows the last dot for the class.
    std::string class_name = valid_text(student.id);
    std::ranges::replace(class_name, '.', '_');
    for (const LessonGrade& lesson : student.lessons) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = ("clinic." + class_name).c_str();
        test.append_attribute("name") = valid_text(lesson.id).c_str();
        if (lesson.status == Status::Passed) continue;
        pugi::xml_node fault = test.append_child(lesson.status == Status::NeedsReview ? "error" : "failure");
        fault.append_attribute("type") = std::string(slug(lesson.status)).c_str();
        fault.append_attribute("message") = valid_text(lesson.summary).c_str();
        fault.text() = valid_text(feedback_text(lesson)).c_str();
    }
}

}  // namespace

std::string junit_report(const Results& results) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node suites = document.append_child("testsuites");
    for (const StudentGrade& student : results.students) add_suite(suites.append_child("testsuite"), student);
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

}  // namespace clinic::grading
