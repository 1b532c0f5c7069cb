#include "outputs/pages.hpp"

#include <fmt/core.h>

#include "clinic/report/html.hpp"
#include "outputs/outputs.hpp"
#include "templates.hpp"

namespace clinic::grading {

std::string page_from(const std::string& name, const std::string& title, Json values) {
    values["title"] = title;
    return report::html_page(title, render_template("pages/" + name, values), data_file("pages/style.css"));
}

std::string shown_name(const StudentGrade& student) {
    return student.name == student.id ? student.id : fmt::format("{} ({})", student.name, student.id);
}

void add_unplaced(Json& list, const std::vector<Unplaced>& files) {
    if (list.is_null()) list = Json::array();
    for (const Unplaced& file : files) list.push_back({{"path", file.path}, {"reason", file.reason}});
}

std::string shown_mark(const LessonGrade& lesson) {
    const DiagnosisMark& mark = lesson.diagnosis_mark;
    if (mark.max_score == 0) return "";
    if (lesson.awaits_diagnosis_mark()) return fmt::format("not yet marked, and worth {}.", mark.max_score);
    return fmt::format("{} of {}. {}", mark.score.value_or(0), mark.max_score,
                       mark.score ? mark.comment : "None was found.");
}

std::string diagnoses_page(const Results& results) {
    Json lessons = Json::array();
    for (const StudentGrade& student : results.students) {
        for (std::size_t number = 0; number < student.lessons.size(); ++number) {
            const LessonGrade& lesson = student.lessons[number];
            lessons[number]["id"] = lesson.id;
            lessons[number]["students"].push_back({{"name", shown_name(student)},
                                                   {"status", std::string(slug(lesson.status))},
                                                   {"text", lesson.diagnosis},
                                                   {"mark", shown_mark(lesson)}});
        }
    }
    return page_from("diagnoses.html", results.title + ": diagnoses", {{"lessons", lessons}});
}

}  // namespace clinic::grading
