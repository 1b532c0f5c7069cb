// The assignment as students get it. Each lesson is read from the copy that a handout would hold, so whatever a
// handout leaves out (the solution, hidden cases, further hints, the seed) is not even in the folders that we serve.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"

namespace clinic::server {

class Coursework {
public:
    /// `scratch` is an empty folder for the copies.
    Coursework(grading::Assignment assignment, std::filesystem::path scratch);

    const grading::Assignment& assignment() const { return assignment_; }
    /// The public forms, for their ids and titles.
    const std::vector<workbook::Lesson>& outline(const std::string& language) const { return outlines_.at(language); }

    /// Whether each student has a variant of their own. Throws a Refusal for a lesson that is not in the assignment.
    bool is_personal(const std::string& id) const;
    /// A variant is written when it is first asked for.
    workbook::Lesson lesson(const std::string& student, const std::string& id, const std::string& language);
    /// Empty for a diagnosis.
    std::string original(const std::string& student, const std::string& id, const std::string& part = "program");

private:
    const grading::Task& task_named(const std::string& id) const;

    grading::Assignment assignment_;
    std::filesystem::path scratch_;
    std::map<std::string, std::vector<workbook::Lesson>> outlines_;
};

}  // namespace clinic::server
