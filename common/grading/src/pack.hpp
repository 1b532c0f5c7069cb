// An assignment as files that can leave the teacher's machine.
#pragma once

#include <string>

#include "clinic/grading/assignment.hpp"
#include "intake/archives.hpp"

namespace clinic::grading {

/// Who can read the files.
enum class Readers {
    Students,  ///< They work in them, so `check` keeps to the assignment's feedback.
    Anyone,    ///< A grader that is no secret.
    Staff,     ///< Only here go the seed, the hidden cases and the recipes of variants.
};

/// assignment.toml and pack/, below `prefix`. The lessons keep their primers and visible tests, and lose what names the
/// bug, the hints that are withheld, and the way to the solution.
void add_assignment(FileSet& files, Assignment assignment, const std::string& prefix, Readers readers);

/// The students' workspace. With variants it is the one of `student`.
FileSet handout_files(Assignment assignment, const std::string& student = "");

}  // namespace clinic::grading
