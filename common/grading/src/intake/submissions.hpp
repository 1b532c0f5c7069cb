// Whose each file is, and which lesson it answers.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"
#include "clinic/grading/results.hpp"
#include "clinic/grading/roster.hpp"
#include "intake/archives.hpp"
#include "intake/file_names.hpp"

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
    std::string roster_id;  ///< Empty without a roster, or when it has no such student.
    bool absent = false;
};

struct Download {
    std::string layout = "folders";
    std::vector<Submission> submissions;  ///< Sorted by id.
    std::vector<Unplaced> unplaced;
    bool shows_lateness = false;  ///< By other means than its files' names.
};

struct DownloadHints {
    std::filesystem::path source;
    std::string only_student;
    std::set<std::string> roster;  ///< The gradebook's ids, which settle a Canvas name that reads two ways.
    std::vector<Task> tasks;
    std::set<std::string> not_ids;  ///< Numbers that only look like Canvas's.
};

Download sort_by_student(std::vector<Entry> entries, DownloadHints hints);

/// Gives each submission its student of the roster, and adds an empty one for each student who sent nothing. Gives
/// warnings about those that match nobody.
std::vector<std::string> match_to_roster(Download& download, const Roster& roster, bool add_absent);

struct Answer {
    std::string path;
    FileSet files;  ///< Under the lesson's own file name, with the headers that it includes. Empty if none was sent.
    std::string doubt;  ///< Why no file could be chosen, though some were sent.
    std::string diagnosis;
    std::string rival;  ///< A file under another name that could be the answer too, should this one fail.
};

struct Placement {
    std::vector<Answer> answers;  ///< One for each task.
    std::vector<Unplaced> unplaced;
    std::string workbook_version;  ///< The student's, if the submission tells.
    std::string handout_of;        ///< The student for whom the handout was made, if it tells.
};

Placement place_files(const Submission& submission, const std::vector<Task>& tasks);

/// The lessons for which some file has the name, or the functions beyond doubt.
std::set<std::string> lessons_answered(const Submission& submission, const std::vector<Task>& tasks);

}  // namespace clinic::grading
