// What the pages share. Their markup is in data/pages.
#pragma once

#include <string>

#include "clinic/grading/results.hpp"
#include "json.hpp"

namespace clinic::grading {

/// A whole page from a template, which gets `title` among its values.
std::string page_from(const std::string& name, const std::string& title, Json values);

std::string shown_name(const StudentGrade& student);
void add_unplaced(Json& list, const std::vector<Unplaced>& files);
/// Such as "2 of 3. Name the cause." Empty when the diagnosis carries no points.
std::string shown_mark(const LessonGrade& lesson);

}  // namespace clinic::grading
