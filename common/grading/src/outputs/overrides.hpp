// Points that the teacher has set by hand.
#pragma once

#include <string>
#include <vector>

#include "clinic/grading/grade.hpp"

namespace clinic::grading {

struct Override {
    std::string place;  ///< file:line
    std::string student;
    std::string lesson;  ///< Or LESSON:diagnosis, or `late`, whose points are the penalty in per cent.
    int points = 0;
    std::string reason;
};

/// Those of the folder's diagnosis-points.csv, of its overrides.csv, which is made if it is not there, and then of the
/// file that was last named. Throws std::runtime_error with the line of a fault.
std::vector<Override> read_overrides(const OutputOptions& output);

/// A later one wins. One that fits nobody becomes a warning.
void apply_overrides(const std::vector<Override>& overrides, Results& results);

/// Only those of a results folder's own files.
std::vector<Override> overrides_in(const std::filesystem::path& folder);

/// Adds a line with no points to diagnosis-points.csv for each diagnosis that awaits them and has none.
void list_unmarked_diagnoses(const Results& results, const std::filesystem::path& folder);

}  // namespace clinic::grading
