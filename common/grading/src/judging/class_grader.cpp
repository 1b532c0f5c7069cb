#include "judging/class_grader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "clinic/runner/machine.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

unsigned jobs_that_fit(const Assignment& assignment) {
    constexpr std::uint64_t kMbForTheTests = 128;
    return runner::machine_share().jobs((assignment.memory_mb + kMbForTheTests) << 20);
}

/// The id under which the student's handout was made.
const std::string& handout_id(const Submission& submission) {
    return submission.roster_id.empty() ? submission.id : submission.roster_id;
}

LessonBasis basis_of(const workbook::Lesson& lesson) {
    const FileSet original = with_included_files(lesson.original());
    const FileSet solution = with_included_files(lesson.solution());
    LessonBasis basis{.id = lesson.id,
                      .file = lesson.file,
                      .original = support::read_file(lesson.original()).value_or(""),
                      .original_fingerprint = fingerprint_of(original),
                      .is_public = lesson.root == workbook::stock_root()};
    if (solution.empty()) return basis;
    basis.solution_fingerprint = fingerprint_of(solution);
    for (const auto& change : difference(count_tokens(original), count_tokens(solution)))
        basis.tokens_changed += std::abs(change.second);
    return basis;
}

}  // namespace

ClassGrader::ClassGrader(const Assignment& assignment, const GradeOptions& options, const Judge& judge,
                         Results& results)
    : assignment_(assignment), options_(options), judge_(judge), results_(results) {}

void ClassGrader::enrol(const std::vector<Submission>& whole_class) {
    Words students;
    for (const Submission& submission : whole_class) students.push_back(handout_id(submission));
    for (const Task& task : assignment_.tasks) {
        forms_.emplace_back(assignment_, task, students, variants_folder_.path());
        results_.lessons.push_back(basis_of(task.lesson));
    }
    // Jobs point into it.
    results_.students.reserve(whole_class.size());
    for (std::size_t at = options_.shard.index - 1; at < whole_class.size(); at += options_.shard.count)
        enrol(whole_class[at]);
}

void ClassGrader::enrol(const Submission& submission) {
    Placement placement = place_files(submission, assignment_.tasks);
    if (!placement.workbook_version.empty() && placement.workbook_version != workbook::version()) {
        results_.warnings.push_back(fmt::format("{} worked with version {} of the workbook, and this is {}.",
                                                submission.id, placement.workbook_version, workbook::version()));
    }
    StudentGrade& student =
        results_.students.emplace_back(StudentGrade{.id = submission.id,
                                                    .name = submission.name,
                                                    .late = submission.late,
                                                    .unplaced = std::move(placement.unplaced),
                                                    .late_percent = submission.late ? assignment_.late_penalty : 0,
                                                    .absent = submission.absent});
    const std::string doubt_of_identity = doubt_about_variant(submission, placement);
    student.lessons.reserve(forms_.size());
    for (const Forms& forms : forms_) {
        const Form& form = forms.of(handout_id(submission));
        Answer& answer = placement.answers[student.lessons.size()];
        LessonGrade& grade =
            student.lessons.emplace_back(LessonGrade{.id = form.task.lesson.id,
                                                     .max_score = form.task.points,
                                                     .file = answer.path,
                                                     .summary = form.task.lesson.file + " was not found",
                                                     .diagnosis = answer.diagnosis,
                                                     .diagnosis_mark = {assignment_.diagnosis_points},
                                                     .variant = form.variant});
        if (!answer.doubt.empty()) {
            grade.status = Status::NeedsReview;
            grade.review = {grade.summary = answer.doubt};
        } else if (!answer.files.empty()) {
            if (!answer.rival.empty()) doubts_.push_back({&grade, answer.rival + " could be the answer too"});
            if (!form.variant.empty() && !doubt_of_identity.empty()) doubts_.push_back({&grade, doubt_of_identity});
            queue(forms, form, std::move(answer.files), grade);
        }
    }
}

/// Right work fails when it is judged as another student's variant.
std::string ClassGrader::doubt_about_variant(const Submission& submission, const Placement& placement) const {
    if (placement.handout_of.empty()) {
        const bool is_stranger = !options_.roster.empty() && submission.roster_id.empty();
        return is_stranger ? "the student was not found in the roster, so this may be the wrong variant" : "";
    }
    if (folded(placement.handout_of) == folded(handout_id(submission))) return "";
    return fmt::format("it was done in the handout of {}, and judged as the variant of {}", placement.handout_of,
                       handout_id(submission));
}

void ClassGrader::queue(const Forms& forms, const Form& form, FileSet files, LessonGrade& grade) {
    ++progress_.files;
    std::string& conditions = conditions_[&form];
    if (conditions.empty()) conditions = judge_.conditions_of(form.task);
    const std::string name = Judge::verdict_name(conditions, files);
    const auto [known, is_new] = job_numbers_.try_emplace(name, jobs_.size());
    if (is_new) jobs_.push_back({&forms, &form, name, std::move(files)});
    jobs_[known->second].grades.push_back(&grade);
}

void ClassGrader::run() {
    progress_.distinct = jobs_.size();
    std::vector<const Task*> to_prove;
    for (const Job& job : jobs_) {
        const Task* task = &job.forms->public_form().task;
        if (std::ranges::count(to_prove, task) == 0 && !stored_verdict(options_.output.folder, job.verdict))
            to_prove.push_back(task);
    }
    in_parallel(to_prove.size(), [&](std::size_t number) { judge_.prove(*to_prove[number]); });
    in_parallel(jobs_.size(), [this](std::size_t number) { finish(jobs_[number]); });
    for (const Doubt& doubt : doubts_) {
        if (doubt.grade->status != Status::Passed) hold_for_review(*doubt.grade, doubt.reason);
    }
}

void ClassGrader::finish(const Job& job) {
    const Task& task = job.form->task;
    const std::optional<Verdict> earlier = stored_verdict(options_.output.folder, job.verdict);
    // A variant's solution is proved only when a mark hangs on it. There may be one for each student.
    const Verdict verdict = earlier ? *earlier : judge_.judge(task, job.files, job.verdict, !job.form->variant.empty());
    LessonGrade judged = score(task, verdict, {results_.show_findings, results_.show_hidden});
    judged.verdict = job.verdict;
    judged.fingerprint = fingerprint_of(job.files);
    judged.variant = job.form->variant;
    if (!verdict.report.passed) find_fitting_form(job, judged);
    for (LessonGrade* grade : job.grades) {
        judged.file = grade->file;
        judged.diagnosis = grade->diagnosis;
        judged.diagnosis_mark = grade->diagnosis_mark;
        *grade = judged;
    }
    const std::lock_guard lock(mutex_);
    ++progress_.done;
    if (earlier) ++progress_.reused;
    if (options_.on_progress) options_.on_progress(progress_);
}

/// Likeness picks the suspect, and only passing that form's tests names it.
void ClassGrader::find_fitting_form(const Job& job, LessonGrade& grade) const {
    const Form* other = job.forms->likelier_than(*job.form, job.files);
    if (other == nullptr) return;
    const std::string name = Judge::verdict_name(judge_.conditions_of(other->task), job.files);
    if (!judge_.judge(other->task, job.files, name, false).report.passed) return;
    grade.fits_public_lesson = other->variant.empty();
    grade.fits_variant_of = job.forms->students_with(other->variant);
}

void ClassGrader::in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const {
    std::atomic<std::size_t> next = 0;
    std::once_flag first_failure;
    std::exception_ptr failure;
    const auto take_turns = [&] {
        try {
            for (std::size_t number = 0; (number = next++) < count;) work(number);
        } catch (...) {
            next = count;
            std::call_once(first_failure, [&] { failure = std::current_exception(); });
        }
    };
    std::vector<std::thread> workers(
        std::min<std::size_t>(options_.jobs != 0 ? options_.jobs : jobs_that_fit(assignment_), count));
    for (std::thread& worker : workers) worker = std::thread(take_turns);
    for (std::thread& worker : workers) worker.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace clinic::grading
