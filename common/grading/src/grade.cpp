#include "clinic/grading/grade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "clinic/runner/machine.hpp"
#include "intake/submissions.hpp"
#include "judging/judge.hpp"
#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

/// One distinct answer, and the grades that wait for it.
struct Job {
    const Task* task = nullptr;
    std::string verdict;
    FileSet files;
    std::vector<LessonGrade*> grades;
};

unsigned jobs_that_fit(const Assignment& assignment) {
    constexpr std::uint64_t kMbForTheTests = 128;
    return runner::machine_share().jobs((assignment.memory_mb + kMbForTheTests) << 20);
}

void drop_unanswered(std::vector<Task>& tasks, const Download& download) {
    std::set<std::string> sent;
    for (const Submission& submission : download.submissions) {
        for (const SentFile& file : submission.files) sent.insert(plain_name(file.name));
    }
    std::erase_if(tasks, [&sent](const Task& task) { return sent.count(plain_name(task.lesson.file)) == 0; });
    if (tasks.empty()) throw std::runtime_error("no file is named as a lesson's is. Name the lessons with --lessons.");
}

Download read_download(const Assignment& assignment, const GradeOptions& options) {
    DownloadHints hints{options.submissions, valid_text(options.student), roster_of(options.output), assignment.tasks};
    Download download =
        sort_by_student(read_entries(options.submissions, options.output.folder, is_worth_reading), hints);
    if (download.submissions.empty()) {
        throw std::runtime_error(fmt::format(
            "{} holds no student's folder or archive, and is no download from Canvas or Moodle. If it is all one "
            "student's work, add --student NAME.",
            options.submissions.string()));
    }
    return download;
}

std::string batch_of(const Assignment& assignment, const Download& download) {
    std::string text = assignment.seed + to_toml(assignment, "");
    for (const Submission& submission : download.submissions) text += submission.id + '\n';
    return digest(text);
}

class ClassGrader {
public:
    ClassGrader(const Assignment& assignment, const GradeOptions& options, const Judge& judge, Results& results)
        : assignment_(assignment), options_(options), judge_(judge), results_(results) {}

    void enrol(const Submission& submission) {
        Placement placement = place_files(submission, assignment_.tasks);
        if (!placement.workbook_version.empty() && placement.workbook_version != workbook::version()) {
            results_.warnings.push_back(fmt::format("{} worked with version {} of the workbook, and this is {}.",
                                                    submission.id, placement.workbook_version, workbook::version()));
        }
        StudentGrade& student = results_.students.emplace_back(
            StudentGrade{submission.id, submission.name, submission.late, {}, std::move(placement.unplaced)});
        // Jobs point into it.
        student.lessons.reserve(assignment_.tasks.size());
        for (const Task& task : assignment_.tasks) {
            Answer& answer = placement.answers[student.lessons.size()];
            LessonGrade& grade =
                student.lessons.emplace_back(LessonGrade{.id = task.lesson.id,
                                                         .max_score = task.points,
                                                         .file = answer.path,
                                                         .summary = task.lesson.file + " was not found",
                                                         .diagnosis = answer.diagnosis});
            if (!answer.doubt.empty()) {
                grade.status = Status::NeedsReview;
                grade.review = {grade.summary = answer.doubt};
            } else if (!answer.files.empty()) {
                queue(task, std::move(answer.files), grade);
            }
        }
    }

    void run() {
        progress_.distinct = jobs_.size();
        std::vector<std::thread> workers(
            std::min<std::size_t>(options_.jobs != 0 ? options_.jobs : jobs_that_fit(assignment_), jobs_.size()));
        for (std::thread& worker : workers) worker = std::thread([this] { work(); });
        for (std::thread& worker : workers) worker.join();
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    void queue(const Task& task, FileSet files, LessonGrade& grade) {
        ++progress_.files;
        const std::string name = judge_.verdict_name(task, files);
        const auto [known, is_new] = job_numbers_.try_emplace(name, jobs_.size());
        if (is_new) jobs_.push_back({&task, name, std::move(files)});
        jobs_[known->second].grades.push_back(&grade);
    }

    void work() try {
        for (std::size_t number = 0; (number = next_job_++) < jobs_.size();) finish(jobs_[number]);
    } catch (...) {
        next_job_ = jobs_.size();
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
    }

    void finish(const Job& job) {
        const std::optional<Verdict> earlier = stored_verdict(options_.output.folder, job.verdict);
        LessonGrade judged =
            score(*job.task, earlier ? *earlier : judge_.judge(*job.task, job.files), assignment_.show_findings);
        judged.verdict = job.verdict;
        for (LessonGrade* grade : job.grades) {
            judged.file = grade->file;
            judged.diagnosis = grade->diagnosis;
            *grade = judged;
        }
        const std::lock_guard lock(mutex_);
        ++progress_.done;
        if (earlier) ++progress_.reused;
        if (options_.on_progress) options_.on_progress(progress_);
    }

    const Assignment& assignment_;
    const GradeOptions& options_;
    const Judge& judge_;
    Results& results_;
    std::vector<Job> jobs_;
    std::map<std::string, std::size_t> job_numbers_;
    std::atomic<std::size_t> next_job_{0};
    std::mutex mutex_;
    Progress progress_;
    std::exception_ptr failure_;
};

std::vector<std::string> warnings_about(const Assignment& assignment, const GradeOptions& options,
                                        const runner::Sandbox& sandbox) {
    Words warnings;
    if (!assignment.workbook_version.empty() && assignment.workbook_version != workbook::version()) {
        warnings.push_back(fmt::format("The assignment was made for version {} of the workbook, and this is {}.",
                                       assignment.workbook_version, workbook::version()));
    }
    if (!sandbox.hides_files()) {
        warnings.push_back(
            fmt::format("With the isolation `{}`, only their permissions keep submissions from reading files.",
                        sandbox.isolation()));
    }
    std::set<std::filesystem::path> secrets{options.submissions, options.output.folder};
    for (const Task& task : assignment.tasks) secrets.insert(task.lesson.root);
    for (const std::filesystem::path& secret : secrets) {
        if (sandbox.offers(std::filesystem::weakly_canonical(std::filesystem::absolute(secret))))
            warnings.push_back(secret.string() + " lies among the system's libraries, which submissions can read.");
    }
    return warnings;
}

}  // namespace

Results grade(Assignment assignment, const GradeOptions& options) {
    Download download = read_download(assignment, options);
    if (options.only_lessons_sent) drop_unanswered(assignment.tasks, download);
    prepare_outputs(options.output, assignment.title);

    const auto sandbox = runner::Sandbox::open(options.isolation, options.backend);
    const Judge judge(assignment, options, sandbox);
    Results results{.title = assignment.title,
                    .workbook_version = workbook::version(),
                    .backend = options.backend,
                    .isolation = sandbox.isolation(),
                    .layout = download.layout,
                    .batch = batch_of(assignment, download),
                    .shard = options.shard,
                    .show_findings = assignment.show_findings,
                    .diagnosis = assignment.diagnosis,
                    .warnings = warnings_about(assignment, options, sandbox)};
    if (options.shard.index == 1) results.unplaced = download.unplaced;
    ClassGrader grader(assignment, options, judge, results);
    results.students.reserve(download.submissions.size());
    for (std::size_t at = options.shard.index - 1; at < download.submissions.size(); at += options.shard.count)
        grader.enrol(download.submissions[at]);
    download = {};
    grader.run();
    write_outputs(results, options.output);
    return results;
}

}  // namespace clinic::grading
