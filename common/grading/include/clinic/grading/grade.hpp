// From a download of submissions to a folder of results.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"
#include "clinic/grading/results.hpp"

namespace clinic::grading {

/// Which files are written for the teacher, and where.
struct OutputOptions {
    std::filesystem::path folder;     ///< Created if it is missing.
    std::filesystem::path gradebook;  ///< A Canvas gradebook or Moodle worksheet, of which a filled copy is written.
    std::string column;               ///< Its grade column, where that is not evident.
    bool scale = false;               ///< Converts scores to the gradebook's own maximum.
    std::filesystem::path overrides;  ///< Read as well as the folder's overrides.csv, now and at each regrade.
    std::string platform;             ///< Also writes that autograder's result, for the only student.
};

/// How far grading has come.
struct Progress {
    std::size_t files = 0;     ///< Answers in all.
    std::size_t distinct = 0;  ///< Those that differ.
    std::size_t reused = 0;    ///< Distinct answers that an earlier run had judged.
    std::size_t done = 0;      ///< How many are finished.
};

/// What `clinic grade` was asked to do.
struct GradeOptions {
    std::filesystem::path submissions;                 ///< A folder, or an archive of one.
    std::string student;                               ///< When given, all of the submissions are this one student's.
    bool only_lessons_sent = false;                    ///< Drops the tasks that nobody answered.
    std::string backend = "cpu";                       ///< `cpu` or `gpu`.
    bool ask_nvcc = false;                             ///< An answer passes only if nvcc accepts it too.
    std::string isolation = "auto";                    ///< The sandbox's name, or `auto` for the best one here.
    unsigned jobs = 0;                                 ///< 0 for every core that we may use.
    Shard shard;                                       ///< The part of the class to grade.
    OutputOptions output;                              ///< Where the results go.
    std::function<void(const Progress&)> on_progress;  ///< Called by one thread at a time.
    std::filesystem::path roster;                      ///< See read_roster. Optional.
    std::string name_encoding;                         ///< Of the names in the download, where they are not UTF-8.
    std::filesystem::path metadata;  ///< With `student`: the platform's JSON, which says who sent this and when.
};

inline constexpr const char* kFilledGradebook = "gradebook-filled.csv";  ///< Its name in the folder of results.

/// Grades and writes every output. Each verdict is stored as it is reached, so a second run does only what is left.
/// A fault of a submission is in the results. Anything else throws std::runtime_error, and so does a lesson whose own
/// solution would not get full marks here.
Results grade(Assignment assignment, const GradeOptions& options);

/// Joins the folders of all the shards of one batch, and writes every output.
Results merge(const std::vector<std::filesystem::path>& shard_folders, const OutputOptions& output);

/// Reads "I/N".
Shard parse_shard(const std::string& text);

}  // namespace clinic::grading
