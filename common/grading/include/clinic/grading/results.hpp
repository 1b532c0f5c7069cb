// The one account of a graded class, from which every output is written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::grading {

enum class Status { Passed, Failed, Missing, NeedsReview };

std::string_view slug(Status status);

struct CaseResult {
    std::string name;
    bool passed = false;
    bool hidden = false;
};

/// The teacher's points for a written diagnosis.
struct DiagnosisMark {
    int max_score = 0;
    std::optional<int> score;  ///< Absent until it is marked.
    std::string comment;
};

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
    DiagnosisMark diagnosis_mark;

    // For the teacher alone. None of these costs points.
    std::vector<CaseResult> cases;
    std::string fingerprint;           ///< Of the answer, without its comments and layout.
    std::vector<std::string> same_as;  ///< The other students with that fingerprint.
    std::string variant;               ///< What this student's variant computes.
    /// For an answer that fails its own variant: the students whose variant it passes.
    std::vector<std::string> fits_variant_of;
    bool fits_public_lesson = false;

    bool awaits_diagnosis_mark() const;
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
    int late_percent = 0;  ///< Of the points earned.
    std::string late_remark;
    bool absent = false;  ///< On the roster, and nothing was sent.

    int late_penalty() const;
    /// With the diagnoses, and after the penalty.
    int score() const;
    int max_score() const;
    bool needs_review() const;
};

/// Part `index` of `count`, from 1.
struct Shard {
    unsigned index = 1;
    unsigned count = 1;
};

/// What answers to a lesson are compared with.
struct LessonBasis {
    std::string id;
    std::string file;
    std::string original;  ///< The program as it was handed out.
    std::string original_fingerprint;
    std::string solution_fingerprint;  ///< Empty when the lesson came without one.
    bool is_public = false;
    int tokens_changed = 0;  ///< By the solution.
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
    bool show_hidden = false;
    std::vector<LessonBasis> lessons;
};

std::string to_json(const Results& results);
/// Throws std::runtime_error when the text is not results.json, or is that of a later version.
Results results_from_json(std::string_view text);

}  // namespace clinic::grading
