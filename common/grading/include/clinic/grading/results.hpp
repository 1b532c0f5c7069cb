// The one account of a graded class, from which every output is written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::grading {

enum class Status { Passed, Failed, Missing, NeedsReview };

std::string_view slug(Status status);

struct LessonGrade {
    std::string id;
    int score = 0;
    int max_score = 0;
    Status status = Status::Missing;
    std::string file;                   ///< Where in the submissions the answer was.
    std::string summary;                ///< One line, fit for the student.
    std::string feedback;               ///< Plain text, fit for the student.
    std::string reproduce;              ///< A command that repeats a failure.
    std::vector<std::string> findings;  ///< The kinds of error, for the teacher.
    std::vector<std::string> review;    ///< Why a person should look.
    std::string diagnosis;
    std::optional<std::string> override_reason;
    std::string verdict;  ///< The name of the stored verdict.
};

/// A file that was not graded, and why.
struct Unplaced {
    std::string path;
    std::string reason;
};

struct StudentGrade {
    std::string id;
    std::string name;
    bool late = false;
    std::vector<LessonGrade> lessons;
    std::vector<Unplaced> unplaced;

    int score() const;
    int max_score() const;
    bool needs_review() const;
};

/// Part `index` of `count`, from 1.
struct Shard {
    unsigned index = 1;
    unsigned count = 1;
};

struct Results {
    std::string title;
    std::string workbook_version;
    std::string backend;
    std::string isolation;
    std::string layout;  ///< folders, canvas or moodle.
    std::string batch;   ///< The same for shards of one assignment and one list of students.
    Shard shard;
    bool show_findings = true;
    bool diagnosis = false;
    std::vector<StudentGrade> students;
    std::vector<Unplaced> unplaced;  ///< Those that belong to no student.
    std::vector<std::string> warnings;
};

std::string to_json(const Results& results);
/// Throws std::runtime_error when the text is not results.json, or is that of a later version.
Results results_from_json(std::string_view text);

}  // namespace clinic::grading
