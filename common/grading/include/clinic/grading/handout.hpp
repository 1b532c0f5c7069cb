// What leaves the teacher's machine, and what comes back. None of it holds a solution.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"
#include "clinic/grading/roster.hpp"
#include "clinic/workbook/workspace.hpp"

namespace clinic::grading {

/// Makes the students' workspace, as a new folder or, if the name ends in .zip, as an archive.
void write_handout(const Assignment& assignment, const std::filesystem::path& destination);

/// Writes ID.zip into a folder for each student, with that student's variants if the assignment has them.
void write_handouts(const Assignment& assignment, const Roster& roster, const std::filesystem::path& folder);

/// What went into a submission.
struct Packed {
    std::vector<std::string> files;     ///< Their names in the archive.
    std::vector<std::string> warnings;  ///< What the student should know before sending it.
};

/// Packs a handout's answers. In any other workspace it packs the lessons that were edited.
Packed pack_submission(const workbook::Workspace& workspace, const workbook::Catalog& catalog,
                       const std::filesystem::path& zip);

/// Makes an autograder for gradescope, prairielearn, classroom50, github or slurm, as a new folder or a .zip. It is
/// built from the checkout `sources`. The roster may be empty. Gives what the teacher does next.
std::string export_autograder(const Assignment& assignment, const std::string& platform,
                              const std::filesystem::path& sources, const std::filesystem::path& destination,
                              const Roster& roster = {});

}  // namespace clinic::grading
