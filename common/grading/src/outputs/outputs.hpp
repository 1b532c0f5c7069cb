// One function for each thing that is written. A new format adds a file here and a line to formats.def.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "clinic/grading/grade.hpp"
#include "judging/judge.hpp"

namespace clinic::grading {

/// The ids in the gradebook, if there is one.
std::set<std::string> roster_of(const OutputOptions& output);
/// Makes the folder, and throws now what would otherwise be thrown after all the grading.
void prepare_outputs(const OutputOptions& output, const std::string& title);
/// Applies the overrides, puts those who need review first, and adds the gradebook's warnings.
void write_outputs(Results& results, const OutputOptions& output);

/// All that a student is told about one lesson.
std::string feedback_text(const LessonGrade& lesson);
std::string review_text(const LessonGrade& lesson);
/// Empty for a student who was on time.
std::string lateness_text(const StudentGrade& student);

#define CLINIC_FORMAT(platform, file, function) std::string function(const Results& results);
#include "outputs/formats.def"
#undef CLINIC_FORMAT

std::string diagnoses_page(const Results& results);
/// `verdicts` has an element for each lesson.
std::string feedback_page(const Results& results, const StudentGrade& student,
                          const std::vector<std::optional<Verdict>>& verdicts);
inline constexpr const char* kFeedbackPageMark = "<!-- Feedback from clinic grade -->";
/// The id, made safe for any file system.
std::string file_name_of(const StudentGrade& student);
/// Relative to the folder of results.
std::string feedback_path(const StudentGrade& student);

}  // namespace clinic::grading
