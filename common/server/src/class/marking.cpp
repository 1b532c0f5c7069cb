#include "class/marking.hpp"

#include <algorithm>

#include "clinic/support/files.hpp"

namespace clinic::server {
namespace {

namespace fs = std::filesystem;

fs::path results_folder(const ClassOptions& options) { return options.data / "results"; }
/// It stays, so that `clinic grade` can be given the same files.
fs::path work_folder(const ClassOptions& options) { return options.data / "submissions"; }
fs::path progress_file(const ClassOptions& options) { return options.data / "scratch/grading-progress"; }
fs::path uploaded_gradebook(const ClassOptions& options) { return options.data / "scratch/gradebook.csv"; }

}  // namespace

JobResult mark_class(const Job& job, const grading::Assignment& assignment, const grading::Roster& roster,
                     const ClassOptions& options) {
    const Json request = Json::parse(job.source);
    grading::GradeOptions grade{.submissions = work_folder(options),
                                .isolation = options.isolation,
                                .jobs = options.jobs,
                                .output = {.folder = results_folder(options)}};
    if (request.at("has_gradebook") || grading::is_gradebook(options.roster)) {
        grade.output.gradebook = request.at("has_gradebook") ? uploaded_gradebook(options) : options.roster;
        grade.output.column = request.at("column");
        grade.output.scale = request.at("scale");
    }
    grade.on_progress = [&options](const grading::Progress& progress) {
        support::write_file(progress_file(options), dump({{"done", progress.done}, {"all", progress.distinct}}));
    };
    const grading::Results results = grading::grade_collected(assignment, grade, roster, request.at("late"));
    const auto present = std::ranges::count(results.students, false, &grading::StudentGrade::absent);
    const auto to_review = std::ranges::count_if(results.students, &grading::StudentGrade::needs_review);
    return {.view = dump({{"state", "done"},
                          {"students", present},
                          {"to_review", to_review},
                          {"warnings", results.warnings},
                          {"table", grade.output.gradebook.empty() ? "grades.csv" : grading::kFilledGradebook}})};
}

Marking::Marking(const Classroom& room, const Workers& workers, const ClassOptions& options)
    : room_(room), workers_(workers), options_(options) {}

Marking::~Marking() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
        if (worker_ != nullptr) worker_->stop();
    }
    if (thread_.joinable()) thread_.join();
}

void Marking::start(const std::string& gradebook, const std::string& column, bool scale) {
    const std::lock_guard lock(mutex_);
    if (state_.at("state") == "running") throw Refusal(kConflict, "The class is being graded already.");
    if (thread_.joinable()) thread_.join();
    fs::remove(progress_file(options_));
    support::write_file(uploaded_gradebook(options_), gradebook);
    state_ = {{"state", "running"}, {"done", 0}, {"all", 0}};
    const Json request{{"has_gradebook", !gradebook.empty()}, {"column", column}, {"scale", scale}};
    thread_ = std::thread([this, request] {
        Json ended;
        try {
            ended = run(request);
        } catch (const std::exception& error) {
            ended = {{"state", "failed"}, {"message", error.what()}};
        }
        const std::lock_guard finish(mutex_);
        state_ = ended;
    });
}

Json Marking::run(const Json& request) {
    Json whole = request;
    Json& late = whole["late"] = Json::array();
    fs::remove_all(work_folder(options_));
    // Made here, it is as private as the rest.
    fs::create_directories(results_folder(options_));
    for (const Json& student : room_.store.rows("SELECT id FROM students WHERE position IS NOT NULL")) {
        const std::string id = student.at("id");
        const auto work = StudentFiles(room_.store, room_.coursework, id).for_marking();
        if (!work) continue;
        for (const auto& [path, text] : work->files) support::write_file(work_folder(options_) / id / path, text);
        if (work->is_late) late.push_back(id);
    }
    if (!fs::exists(work_folder(options_))) throw std::runtime_error("Nobody has any work to grade yet.");

    const Worker worker = workers_.start();
    std::unique_lock lock(mutex_);
    worker_ = &worker;
    if (is_closing_) worker.stop();
    lock.unlock();
    const std::optional<std::string> answer = worker.ask(dump(Job{.action = "grade", .source = dump(whole)}));
    lock.lock();
    worker_ = nullptr;
    if (!answer) throw std::runtime_error("Grading was cut short. Start it again: it goes on from where it was.");
    const JobResult result = decode_result(*answer);
    if (result.view.empty()) throw std::runtime_error(result.digest.message);
    return Json::parse(result.view);
}

Json Marking::state() {
    const std::lock_guard lock(mutex_);
    if (state_.at("state") != "running") return state_;
    if (const auto progress = support::read_file(progress_file(options_))) state_.update(Json::parse(*progress));
    return state_;
}

std::string Marking::table() {
    const Json now = state();
    const auto text =
        now.contains("table") ? support::read_file(results_folder(options_) / now.at("table")) : std::nullopt;
    if (!text) throw Refusal(kNotFound, "Grade the class first.");
    return *text;
}

std::string Marking::zipped_results() {
    if (state().at("state") != "done") throw Refusal(kNotFound, "Grade the class first.");
    return grading::results_zip(results_folder(options_));
}

}  // namespace clinic::server
