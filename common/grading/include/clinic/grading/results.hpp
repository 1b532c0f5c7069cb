// The one account of a graded class, from which every output is written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinic::grading {

/// The verdict on one student's lesson.
enum class Status { Passed, Failed, Missing, NeedsReview };

/// Its name in JSON and tables.
std::string_view slug(Status status);

/// How an answer did in one test case.
struct CaseResult {
    std::string name;     ///< As the test names it.
    bool passed = false;  ///< Whether it earns its weight.
    bool hidden = false;  ///< It comes from `hidden.cpp`.
};

/// The teacher's points for a written diagnosis.
struct DiagnosisMark {
    int max_score = 0;         ///< The most that it can earn.
    std::optional<int> score;  ///< Absent until it is marked.
    std::string comment;       ///< The teacher's words to the student.
};

/// One student's result in one lesson.
struct LessonGrade {
    std::string id;                              ///< The lesson's.
    int score = 0;                               ///< The points earned.
    int max_score = 0;                           ///< The points possible.
    Status status = Status::Missing;             ///< The verdict.
    std::string file;                            ///< Where in the submissions the answer was.
    std::string summary;                         ///< One line, fit for the student.
    std::string feedback;                        ///< Plain text, fit for the student.
    std::string reproduce;                       ///< A command that repeats a failure.
    std::vector<std::string> findings;           ///< The kinds of error, for the teacher.
    std::vector<std::string> review;             ///< Why a person should look.
    std::string diagnosis;                       ///< The student's written account of the bug.
    std::optional<std::string> override_reason;  ///< Set where the teacher replaced the score.
    std::string verdict;                         ///< The name of the stored verdict.
    DiagnosisMark diagnosis_mark;                ///< The teacher's points for the diagnosis.

    // For the teacher alone. None of these costs points.
    std::vector<CaseResult> cases;     ///< In the order of the test.
    std::string fingerprint;           ///< Of the answer, without its comments and layout.
    std::vector<std::string> same_as;  ///< The other students with that fingerprint.
    std::string variant;               ///< What this student's variant computes.
    /// For an answer that fails its own variant: the students whose variant it passes.
    std::vector<std::string> fits_variant_of;
    bool fits_public_lesson = false;  ///< It answers the public lesson, and not the student's variant.

    /// Whether the teacher has still to mark the diagnosis.
    bool awaits_diagnosis_mark() const;
};

/// A file that was not graded, and why.
struct Unplaced {
    std::string path;    ///< In the submission.
    std::string reason;  ///< In words for the teacher.
};

/// One student's results.
struct StudentGrade {
    std::string id;                    ///< As the platform knows them.
    std::string name;                  ///< Empty if the download has none.
    bool late = false;                 ///< The work came after the due time.
    std::vector<LessonGrade> lessons;  ///< In the assignment's order.
    std::vector<Unplaced> unplaced;    ///< Their files that fit no lesson.
    int late_percent = 0;              ///< Of the points earned.
    std::string late_remark;           ///< Says how late, for the feedback.
    bool absent = false;               ///< On the roster, and nothing was sent.

    /// The points lost for lateness.
    int late_penalty() const;
    /// With the diagnoses, and after the penalty.
    int score() const;
    /// The points possible in all lessons.
    int max_score() const;
    /// Whether the teacher must look before the mark stands.
    bool needs_review() const;
};

/// Part `index` of `count`, from 1.
struct Shard {
    unsigned index = 1;  ///< Which part.
    unsigned count = 1;  ///< How many parts there are.
};

/// What answers to a lesson are compared with.
struct LessonBasis {
    std::string id;                    ///< The lesson's.
    std::string file;                  ///< The name of its source file.
    std::string original;              ///< The program as it was handed out.
    std::string original_fingerprint;  ///< Of the program as it was handed out.
    std::string solution_fingerprint;  ///< Empty when the lesson came without one.
    bool is_public = false;            ///< Its solution is published.
    int tokens_changed = 0;            ///< By the solution.
};

/// What `results.json` holds.
struct Results {
    std::string title;                   ///< The assignment's.
    std::string workbook_version;        ///< The version that graded.
    std::string backend;                 ///< `cpu` or `gpu`.
    std::string isolation;               ///< The sandbox that was used.
    std::string layout;                  ///< folders, canvas or moodle.
    std::string batch;                   ///< The same for shards of one assignment and one list of students.
    Shard shard;                         ///< The part of the class that is here.
    bool show_findings = true;           ///< Feedback shows the checker's findings.
    bool diagnosis = false;              ///< A written diagnosis was asked for.
    std::vector<StudentGrade> students;  ///< Everyone who was graded.
    std::vector<Unplaced> unplaced;      ///< Those that belong to no student.
    std::vector<std::string> warnings;   ///< For the teacher.
    bool show_hidden = false;            ///< Feedback shows the hidden cases.
    std::vector<LessonBasis> lessons;    ///< For naming copies.
};

/// The text of `results.json`.
std::string to_json(const Results& results);
/// Throws std::runtime_error when the text is not results.json, or is that of a later version.
Results results_from_json(std::string_view text);

}  // namespace clinic::grading
