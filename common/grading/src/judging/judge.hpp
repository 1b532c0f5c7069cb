// Checks one answer in the sandbox, and keeps the verdict so that no answer is checked twice.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"
#include "clinic/grading/grade.hpp"
#include "clinic/grading/results.hpp"
#include "clinic/report/html.hpp"
#include "clinic/runner/sandbox.hpp"
#include "clinic/workbook/check.hpp"
#include "intake/archives.hpp"

namespace clinic::grading {

struct Verdict {
    report::Report report;
    std::vector<std::string> concerns;  ///< Why a person should look.
    std::string seed;                   ///< Of this answer's data. It does not give away the assignment's.
    FileSet sources;
    std::optional<report::Report> visible;  ///< Without the hidden cases, if there were any.
    std::string check_options;              ///< What `check` needs besides the seed to run as this did.
    bool only_nvcc_objects = false;

    /// Knows the answer's own files alone, since a report may name any.
    report::SourceLookup source_lookup() const;
};

std::string to_json(const Verdict& verdict);
std::optional<Verdict> verdict_from_json(std::string_view text);

/// Where a folder of results keeps them.
std::filesystem::path verdicts_folder(const std::filesystem::path& results_folder);
std::optional<Verdict> stored_verdict(const std::filesystem::path& results_folder, const std::string& name);

/// Every member is safe to call from several threads.
class Judge {
public:
    Judge(const Assignment& assignment, const GradeOptions& options, const runner::Sandbox& sandbox);

    /// Changes with the test, the seed, the limits and the checker.
    std::string conditions_of(const Task& task) const;
    /// Changes with those and with the answer.
    static std::string verdict_name(const std::string& conditions, const FileSet& files);
    /// The stored verdict of that name, or else a new one, which is stored. Throws std::runtime_error rather than let
    /// a fault of this machine fail an answer. With `is_unproved`, any failure has the solution proved.
    Verdict judge(const Task& task, const FileSet& files, const std::string& name, bool is_unproved) const;
    /// Throws std::runtime_error unless the lesson's own solution passes. Does nothing for a lesson without one.
    void prove(const Task& task) const;

private:
    Verdict check(const Task& task, const FileSet& files) const;
    void require_sound_machine(const Task& task) const;

    const Assignment& assignment_;
    std::string backend_;
    bool ask_nvcc_;
    bool gives_remedies_;  ///< Not while students are still at work.
    const runner::Sandbox& sandbox_;
    std::filesystem::path results_folder_;
    std::string common_conditions_;
};

/// What a student may be told.
struct Disclosure {
    bool findings = true;
    bool hidden_cases = false;
};

report::Report as_shown(const Verdict& verdict, Disclosure disclosure);

/// Points, status and feedback.
LessonGrade score(const Task& task, const Verdict& verdict, Disclosure disclosure);
/// Takes the points away until a person has decided.
void hold_for_review(LessonGrade& grade, const std::string& reason);

}  // namespace clinic::grading
