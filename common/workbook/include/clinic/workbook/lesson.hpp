#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/kind.hpp"

namespace clinic::workbook {

/// Why the program fails as it is shipped.
struct Bug {
    std::vector<report::Kind> findings;  ///< The kinds that the checker must report.
    std::vector<std::string> tests;      ///< The cases that must fail.
    bool wrong_result = false;           ///< It computes a wrong answer.
    bool crash = false;                  ///< It crashes.
};

/// What the learner is asked to do.
enum class LessonKind {
    Bug,      ///< The learner mends a program.
    Problem,  ///< The learner writes it, from a skeleton and a specification.
};

/// docs/teaching/writing-lessons.md describes the files and the fields.
struct Lesson {
    std::string id;                      ///< Its folder's name, without the number.
    std::string chapter;                 ///< The chapter's folder.
    std::filesystem::path root;          ///< The pack, which holds lessons/ and perhaps solutions/.
    std::filesystem::path place;         ///< Such as 01-copies/01-byte-count, below either of those.
    std::string title;                   ///< What lists and pages lead with.
    std::string file;                    ///< The name of the source that the learner edits.
    std::vector<std::string> functions;  ///< Those that its test calls.
    std::string symptom;                 ///< For a problem, its goal.
    std::vector<std::string> hints;      ///< From the gentlest to the plainest.
    bool partial_credit = false;         ///< Each case earns its share of the points.
    Bug bug;                             ///< Empty for a problem.
    bool symptoms_only = false;          ///< A check says which tests fail, and keeps the findings to itself.
    LessonKind kind = LessonKind::Bug;   ///< A bug to mend, or a kernel to write.
    std::vector<std::string> libraries;  ///< Such as "cublas", for nvcc's -l.

    /// Whether the learner writes the kernel.
    bool is_problem() const { return kind == LessonKind::Problem; }
    /// Holds its text, its program and its test.
    std::filesystem::path folder() const { return root / "lessons" / place; }
    /// Holds its solution and the explanation.
    std::filesystem::path solution_folder() const { return root / "solutions" / place; }
    /// The program as the learner gets it.
    std::filesystem::path original() const { return folder() / file; }
    /// The test that the learner can run.
    std::filesystem::path visible_test() const { return folder() / "test.cpp"; }
    /// Optional, and never for a student's eyes.
    std::filesystem::path hidden_test() const { return folder() / "hidden.cpp"; }
    /// The right program.
    std::filesystem::path solution() const { return solution_folder() / file; }
    /// It gives the bugs away, so it belongs in no handout or workspace.
    std::filesystem::path variants_file() const { return folder() / "variants.toml"; }
    /// Whether each student can get a version of their own.
    bool has_variants() const { return std::filesystem::exists(variants_file()); }
};

/// Throws std::runtime_error with the file, line and field of a fault. With a language such as "zh-CN", the texts of
/// lesson.zh-CN.toml replace the English ones.
Lesson load_lesson(const std::filesystem::path& root, const std::filesystem::path& place,
                   std::string_view language = "");

/// "01-byte-count" gives "byte-count".
std::string without_number(const std::string& folder_name);

/// The translation beside the file (README.zh-CN.md for README.md), or else the file itself.
std::filesystem::path translated(const std::filesystem::path& file, std::string_view language);

/// Turns "zh_CN.UTF-8" into "zh-CN". With an empty name it asks CLINIC_LANG and the locale.
std::string language_named(std::string name);

}  // namespace clinic::workbook
