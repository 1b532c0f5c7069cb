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
#include "intake/archives.hpp"

namespace clinic::grading {

struct Verdict {
    report::Report report;
    std::vector<std::string> concerns;  ///< Why a person should look.
    std::string seed;                   ///< Of this answer's data. It does not give away the assignment's.
    FileSet sources;

    /// Knows the answer's own files alone, since a report may name any.
    report::SourceLookup source_lookup() const;
};

std::string to_json(const Verdict& verdict);
std::optional<Verdict> verdict_from_json(std::string_view text);

/// Where a folder of results keeps them.
std::filesystem::path verdicts_folder(const std::filesystem::path& results_folder);
std::optional<Verdict> stored_verdict(const std::filesystem::path& results_folder, const std::string& name);

class Judge {
public:
    Judge(const Assignment& assignment, const GradeOptions& options, const runner::Sandbox& sandbox);

    /// Changes with the answer, the test, the seed, the limits and the checker.
    std::string verdict_name(const Task& task, const FileSet& files) const;
    /// Checks the answer and stores the verdict. Safe to call from several threads.
    Verdict judge(const Task& task, const FileSet& files) const;

private:
    Verdict check(const Task& task, const FileSet& files) const;

    const Assignment& assignment_;
    std::string backend_;
    bool ask_nvcc_;
    const runner::Sandbox& sandbox_;
    std::filesystem::path results_folder_;
    std::map<std::string, std::string> conditions_;  ///< By lesson, all but the answer that a verdict depends on.
};

/// Points, status and feedback.
LessonGrade score(const Task& task, const Verdict& verdict, bool show_findings);

}  // namespace clinic::grading
