// Grades the students of one shard, and checks each distinct answer once.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "clinic/support/files.hpp"
#include "intake/submissions.hpp"
#include "judging/forms.hpp"
#include "judging/judge.hpp"

namespace clinic::grading {

class ClassGrader {
public:
    /// Fills `results`, whose settings say what students may be told.
    ClassGrader(const Assignment& assignment, const GradeOptions& options, const Judge& judge, Results& results);

    /// Takes this shard's students. It needs the others too, to say whose variant an answer fits.
    void enrol(const std::vector<Submission>& whole_class);
    /// Proves the solutions first.
    void run();

private:
    /// One distinct answer, and the grades that wait for it.
    struct Job {
        const Forms* forms = nullptr;
        const Form* form = nullptr;
        std::string verdict;
        FileSet files;
        std::vector<LessonGrade*> grades;
    };

    /// A reason for a person to look, should the answer not pass.
    struct Doubt {
        LessonGrade* grade = nullptr;
        std::string reason;
    };

    void enrol(const Submission& submission);
    std::string doubt_about_variant(const Submission& submission, const Placement& placement) const;
    void queue(const Forms& forms, const Form& form, FileSet files, LessonGrade& grade);
    void finish(const Job& job);
    void find_fitting_form(const Job& job, LessonGrade& grade) const;
    void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const;

    const Assignment& assignment_;
    const GradeOptions& options_;
    const Judge& judge_;
    Results& results_;
    support::TemporaryFolder variants_folder_;
    std::deque<Forms> forms_;  ///< One for each task.
    std::map<const Form*, std::string> conditions_;
    std::vector<Job> jobs_;
    std::map<std::string, std::size_t> job_numbers_;
    std::vector<Doubt> doubts_;
    std::mutex mutex_;
    Progress progress_;
};

}  // namespace clinic::grading
