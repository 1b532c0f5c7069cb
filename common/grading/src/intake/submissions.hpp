// Whose each file is, and which lesson it answers.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"
#include "clinic/grading/results.hpp"
#include "intake/archives.hpp"

namespace clinic::grading {

struct SentFile {
    std::string name;  ///< Its path as the student sent it, without what the platform added.
    Entry entry;
};

struct Submission {
    std::string id;
    std::string name;
    bool late = false;
    std::vector<SentFile> files;
};

struct Download {
    std::string layout = "folders";
    std::vector<Submission> submissions;  ///< Sorted by id.
    std::vector<Unplaced> unplaced;
};

struct DownloadHints {
    std::filesystem::path source;
    std::string only_student;
    std::set<std::string> roster;  ///< The gradebook's ids, which settle a Canvas name that reads two ways.
    std::vector<Task> tasks;
    std::set<std::string> not_ids;  ///< Numbers that only look like Canvas's.
};

Download sort_by_student(std::vector<Entry> entries, DownloadHints hints);

/// The name that a file had before a browser, an editor or Canvas changed it: "Sum-1 (2).CU.txt" gives "sum.cu".
std::string plain_name(const std::string& path);
bool is_header(const std::string& path);
/// Whether a file of that name could be an answer, a header of one, a diagnosis or a record of the version.
bool is_worth_reading(const std::string& path);

/// Takes a path from the answer's folder.
using IncludeReader = std::function<std::optional<std::string>(const std::string&)>;
/// An answer, and the files in or below its folder that it includes.
FileSet with_included_files(const std::string& name, const std::string& content, const IncludeReader& read);

struct Answer {
    std::string path;
    FileSet files;  ///< Under the lesson's own file name, with the headers that it includes. Empty if none was sent.
    std::string doubt;  ///< Why no file could be chosen, though some were sent.
    std::string diagnosis;
};

struct Placement {
    std::vector<Answer> answers;  ///< One for each task.
    std::vector<Unplaced> unplaced;
    std::string workbook_version;  ///< The student's, if the submission tells.
};

Placement place_files(const Submission& submission, const std::vector<Task>& tasks);

inline constexpr const char* kSubmissionRecord = "clinic-submission.toml";

}  // namespace clinic::grading
