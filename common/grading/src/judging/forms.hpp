// The forms in which a class was set one task: the lesson itself, or a variant for each student.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "clinic/grading/assignment.hpp"
#include "judging/source_tokens.hpp"

namespace clinic::grading {

struct Form {
    Task task;
    std::string variant;  ///< What it computes. Empty for the lesson itself.
};

/// A student's variant, written into the new pack `pack`. It depends on the seed, the id and the lesson alone.
Form variant_for(const Assignment& assignment, const Task& task, const std::string& student,
                 const std::filesystem::path& pack);

class Forms {
public:
    /// Makes the variants, if the task is personal, below `folder`.
    Forms(const Assignment& assignment, const Task& task, const std::vector<std::string>& students,
          const std::filesystem::path& folder);

    const Form& public_form() const { return public_; }
    const Form& of(const std::string& student) const;
    /// The form whose program is most like an answer, if that one computes something else than `own` does.
    const Form* likelier_than(const Form& own, const FileSet& answer) const;
    std::vector<std::string> students_with(const std::string& variant) const;

private:
    struct Personal {
        Form form;
        TokenCounts changes;  ///< From the public program.
    };

    Form public_;
    TokenCounts public_tokens_;
    std::map<std::string, Personal> personal_;
};

}  // namespace clinic::grading
