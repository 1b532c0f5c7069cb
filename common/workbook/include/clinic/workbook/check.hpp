// Judges one file as the answer to one lesson.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clinic/runner/test_job.hpp"
#include "clinic/workbook/lesson.hpp"

namespace clinic::workbook {

/// How a lesson is checked.
struct CheckOptions {
    /// With "gpu" the CPU checker runs as well, since a GPU hides some bugs, and the answer must pass both.
    std::string backend = "cpu";
    runner::CallPolicy policy;                              ///< How each call of its test is run.
    std::filesystem::path directory;                        ///< What a relative `file` starts from.
    toolchain::StepRunner run_step = support::run_process;  ///< Runs the compiler on the answer, never on the test.
    toolchain::Reviewer review;                             ///< Sees what the CPU back end compiles of the answer.
    bool with_hidden = false;                               ///< Also runs hidden.cpp, if the lesson has one.
    /// Tries this many further seeds, and more if rounding comes near a tolerance. See Verdict::dissenting_seed.
    unsigned further_seeds = 0;
    /// Keeps each error's `cause`, which says what to change. See has_earned_remedies().
    bool remedies = false;
};

/// The result of checking one answer.
struct Verdict : runner::TestResults {
    std::string comparison;  ///< What the GPU made of it, beside the CPU checker, in a sentence.
    /// When hidden cases ran: the report without them, and without anything that only they brought to light.
    std::optional<report::Report> visible;
    /// The first further seed that gave the other verdict. The report is then that seed's.
    std::optional<std::string> dissenting_seed;
};

/// Finding the cause is the lesson, so a finding suggests its remedy only to a learner who has seen every hint.
inline bool has_earned_remedies(const Lesson& lesson, std::size_t hints_seen) {
    return !lesson.hints.empty() && hints_seen >= lesson.hints.size();
}

/// `file` is named in findings as it is given. A fault of the answer is in the verdict; anything else throws
/// std::runtime_error. Safe to call from several threads.
Verdict check(const Lesson& lesson, const std::string& file, const CheckOptions& options = {});

/// The share of the lesson's points that a report earns, from 0 to 1.
double credit_of(const Lesson& lesson, const report::Report& report);

/// Which of a lesson's test files is run.
enum class Cases { Visible, Hidden };

/// The lesson's test as a shared object, compiled now unless it is in the cache.
std::filesystem::path built_test(const Lesson& lesson, Cases cases = Cases::Visible);

/// Mistakes in the tags of the lesson's cases, each as a sentence for its author.
std::vector<std::string> warnings_about_tags(const Lesson& lesson);

/// What nvcc makes of a file that passed, if nvcc is installed. Files that it accepted are remembered.
toolchain::NvccOpinion ask_nvcc(const std::string& file);
/// Turns a pass into the compile error that nvcc found.
void take_back(report::Report& report, const report::Finding& objection);

}  // namespace clinic::workbook
