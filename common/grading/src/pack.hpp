// An assignment as files that can leave the teacher's machine.
#pragma once

#include <string>

#include "clinic/grading/assignment.hpp"
#include "intake/archives.hpp"

namespace clinic::grading {

/// assignment.toml and pack/, below `prefix`. The lessons keep their tests, and lose what names the bug, the hints
/// that are withheld, and the way to the solution.
void add_assignment(FileSet& files, const Assignment& assignment, const std::string& prefix, bool for_students = false);

/// A file of data/, with each @NAME@ replaced.
std::string from_template(const std::string& name, const FileSet& values = {});

/// The students' workspace. `assignment` may still have its seed.
FileSet handout_files(Assignment assignment);

}  // namespace clinic::grading
