/// @file
/// What a class's server needs of grading, so that it shows, checks and marks work as `handout` and `grade` do.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clinic/grading/grade.hpp"
#include "clinic/grading/roster.hpp"
#include "clinic/runner/sandbox.hpp"
#include "clinic/workbook/check.hpp"

namespace clinic::grading {

/// Contents by path.
using Files = std::map<std::string, std::string>;

/// Writes a pack with one lesson as a handout has it: the student's variant, or with no student the public form.
void write_students_copy(const Assignment& assignment, const Task& task, const std::optional<std::string>& student,
                         const std::filesystem::path& pack);

/// The assignment's limits, in the sandbox, which must outlive the result.
workbook::CheckOptions within_limits(const Assignment& assignment, const runner::Sandbox& sandbox);

/// As grade(), for work that we collected ourselves, so that nothing about it need be guessed.
/// @param assignment As for grade().
/// @param options Its submissions hold a folder for each student who has any, named by their id.
/// @param roster The class. Those who have no folder are absent.
/// @param late The ids of those who were late.
Results grade_collected(Assignment assignment, const GradeOptions& options, const Roster& roster,
                        const std::set<std::string>& late);

/// The bytes of a zip such as `clinic submit` makes.
std::string submission_zip(Files files);
/// The bytes of a zip of a folder of results, without its stored verdicts.
std::string results_zip(const std::filesystem::path& folder);

/// Whether a roster is a Canvas gradebook or a Moodle worksheet, and so can be filled.
bool is_gradebook(const std::filesystem::path& roster);
/// No cell of it is taken for a formula.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace clinic::grading
