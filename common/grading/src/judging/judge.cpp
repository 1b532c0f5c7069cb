#include "judging/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/grading/classwork.hpp"
#include "clinic/runner/machine.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "intake/file_names.hpp"
#include "judging/review.hpp"
#include "judging/source_tokens.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxReviewedBytes = std::size_t{16} << 20;
constexpr std::uint64_t kMaxReplyBytes = std::uint64_t{64} << 20;
/// CPU time decides, and idle time ends a program that sleeps. Wall time is only a backstop.
constexpr double kIdleSecondsPerCpuSecond = 3;
constexpr double kWallSecondsPerCpuSecond = 120;

std::string spelt_out(const FileSet& files) {
    std::string text;
    for (const auto& [name, content] : files) text += fmt::format("{} {}\n{}", name, content.size(), content);
    return text;
}

std::string checker_identity() {
    const fs::path programs = toolchain::installation().prefix;
    std::string identity = workbook::version();
    for (const fs::path& file :
         {toolchain::installation().runtime_library, programs / "lib/clinic-test-host", programs / "bin/clinic-teacher",
          toolchain::installation().compiler, toolchain::find_clang().value_or("")}) {
        std::error_code ignored;
        identity += fmt::format(" {} {}", fs::file_size(file, ignored),
                                fs::last_write_time(file, ignored).time_since_epoch().count());
    }
    return identity;
}

/// The review reads what the compiler itself wrote, so it sees exactly what is compiled.
void review_side(const fs::path& tokens, const fs::path& object, const runner::Sandbox& sandbox, Review& review) {
    const auto text = support::read_file(tokens, kMaxReviewedBytes);
    if (!text) throw std::runtime_error("with its macros expanded the file is too large to review");
    review.read_preprocessed(*text, [&sandbox](const std::string& file) {
        std::error_code ignored;
        return sandbox.offers(file) && (!contains(file, "..") || sandbox.offers(fs::canonical(file, ignored)));
    });
    review.read_object(object);
}

toolchain::NvccOpinion ask_nvcc(const runner::Sandbox& sandbox, const fs::path& folder, const std::string& file) {
    const support::TemporaryFolder output;
    const auto step = [&](const support::Command& command) { return sandbox.run_step(command); };
    return toolchain::check_with_nvcc(
        {.sources = {file}, .directory = folder, .output_folder = output.path(), .run_step = step});
}

void require_working_nvcc(const runner::Sandbox& sandbox) {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "trial.cu", "__global__ void idle() {}\n");
    const std::string trouble =
        toolchain::find_nvcc() ? ask_nvcc(sandbox, folder.path(), "trial.cu").trouble : "none was found";
    if (trouble.empty()) return;
    throw std::runtime_error(
        fmt::format("--nvcc needs an nvcc that runs in the sandbox: {}\nInstall the CUDA Toolkit with a compiler that "
                    "it supports (NVCC_CCBIN names one), or leave the option out.",
                    trouble));
}

/// A crash, a time-out or a failed step that points at nothing in the answer.
bool may_be_our_fault(const Verdict& verdict) {
    const report::Report& report = verdict.report;
    if (!report.problem || report::has_errors(report.findings) || report.outcome == report::Outcome::Unsupported)
        return false;
    const report::Place& place = report.problem->place;
    return report.outcome != report::Outcome::CompileError || place.line == 0 || !verdict.sources.contains(place.file);
}

}  // namespace

report::SourceLookup Verdict::source_lookup() const {
    return [this](const report::Place& place) -> std::string {
        const auto source = sources.find(place.file);
        if (source == sources.end() || place.line < 1) return "";
        std::string_view rest = source->second;
        for (int line = 1; line < place.line && !rest.empty(); ++line)
            rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
        return std::string(rest.substr(0, rest.find('\n')));
    };
}

fs::path verdicts_folder(const fs::path& results_folder) { return results_folder / ".verdicts"; }

std::optional<Verdict> stored_verdict(const fs::path& results_folder, const std::string& name) {
    const auto text = support::read_file(verdicts_folder(results_folder) / fs::path(name).filename());
    return text ? verdict_from_json(*text) : std::nullopt;
}

workbook::CheckOptions within_limits(const Assignment& assignment, const runner::Sandbox& sandbox) {
    workbook::CheckOptions options;
    options.policy.wrapper = sandbox.wrapper();
    options.policy.limits = {.cpu_seconds = static_cast<double>(assignment.cpu_seconds),
                             .wall_seconds = assignment.cpu_seconds * kWallSecondsPerCpuSecond,
                             .memory_bytes = static_cast<std::uint64_t>(assignment.memory_mb) << 20,
                             .file_bytes = kMaxReplyBytes,
                             .idle_seconds = assignment.cpu_seconds * kIdleSecondsPerCpuSecond};
    options.run_step = [&sandbox](const support::Command& step) { return sandbox.run_step(step); };
    return options;
}

Judge::Judge(const Assignment& assignment, const GradeOptions& options, const runner::Sandbox& sandbox)
    : assignment_(assignment),
      backend_(options.backend),
      ask_nvcc_(options.ask_nvcc),
      gives_remedies_(options.output.platform.empty()),
      sandbox_(sandbox),
      results_folder_(options.output.folder),
      common_conditions_(fmt::format("{} {} {} {} {} {} {} {}\n", checker_identity(), backend_, ask_nvcc_,
                                     gives_remedies_, sandbox.isolation(), assignment.cpu_seconds, assignment.memory_mb,
                                     assignment.seed)) {
    if (ask_nvcc_) require_working_nvcc(sandbox);
}

std::string Judge::conditions_of(const Task& task) const {
    FileSet lesson_files;
    add_folder(lesson_files, task.lesson.folder(), "");
    return digest(common_conditions_ + spelt_out(lesson_files));
}

std::string Judge::verdict_name(const std::string& conditions, const FileSet& files) {
    return digest(conditions + spelt_out(files));
}

void Judge::prove(const Task& task) const {
    const FileSet solution = with_included_files(task.lesson.solution());
    if (solution.empty()) return;
    const Verdict verdict = check(task, solution);
    if (verdict.report.passed) return;
    runner::require_room_on_disk();
    const LessonGrade grade = score(task, {verdict.report, {}, verdict.seed, verdict.sources}, {.hidden_cases = true});
    throw std::runtime_error(fmt::format(
        "the solution of `{}` does not get full marks here, so no grades were written.\n{}If `clinic verify {}` "
        "accepts it, look at the assignment's [limits], at this machine, and at the isolation, which is {}.",
        task.lesson.id, grade.feedback, task.lesson.id, sandbox_.isolation()));
}

void Judge::require_sound_machine(const Task& task) const {
    runner::require_room_on_disk();
    if (fs::exists(task.lesson.solution())) return prove(task);
    if (const std::string failure = sandbox_.trial_failure(); !failure.empty())
        throw std::runtime_error("the sandbox has stopped working, so no grades were written: " + failure);
}

Verdict Judge::judge(const Task& task, const FileSet& files, const std::string& name, bool is_unproved) const {
    if (std::optional<Verdict> earlier = stored_verdict(results_folder_, name)) return std::move(*earlier);
    // A test that does not compile is the teacher's to mend, and stops the run.
    workbook::built_test(task.lesson);
    if (fs::exists(task.lesson.hidden_test())) workbook::built_test(task.lesson, workbook::Cases::Hidden);
    Verdict verdict;
    try {
        verdict = check(task, files);
    } catch (const runner::Interrupted&) {
        throw;
    } catch (const std::exception& error) {
        const auto* failure = dynamic_cast<const std::system_error*>(&error);
        if (failure != nullptr && (failure->code().value() == ENOSPC || failure->code().value() == EDQUOT)) throw;
        require_sound_machine(task);
        // It is not stored, so the next run tries again.
        return {.concerns = {"it could not be checked: " + valid_text(shortened(error.what(), 500))}};
    }
    if (runner::interrupted()) throw runner::Interrupted();
    if (may_be_our_fault(verdict)) {
        require_sound_machine(task);
    } else if (is_unproved && !verdict.report.passed) {
        prove(task);
    }
    support::write_file(verdicts_folder(results_folder_) / name, to_json(verdict));
    return verdict;
}

Verdict Judge::check(const Task& task, const FileSet& files) const {
    Verdict verdict;
    Review review;
    const support::TemporaryFolder folder;
    for (const auto& [name, content] : files) {
        const std::string source = toolchain::clean_source(content);
        support::write_file(folder.path() / name, source);
        review.read_directives(name, source);
        verdict.sources[name] = source;
    }
    // Feedback names this seed. Changed code gets other data, so knowing it is no help with the next attempt. A changed
    // comment does not, so that one answer gets one mark.
    if (!assignment_.seed.empty()) verdict.seed = digest(assignment_.seed + fingerprint_of(files)).substr(0, 12);
    if (backend_ != "cpu") verdict.check_options += " --backend " + backend_;
    if (assignment_.cpu_seconds != Assignment().cpu_seconds)
        verdict.check_options += fmt::format(" --timeout {}", assignment_.cpu_seconds);

    workbook::CheckOptions options = within_limits(assignment_, sandbox_);
    options.backend = backend_;
    options.directory = folder.path();
    options.with_hidden = true;
    options.remedies = gives_remedies_;
    options.policy.seed = verdict.seed;
    options.review = [&](const fs::path& tokens, const fs::path& object) {
        review_side(tokens, object, sandbox_, review);
    };
    workbook::Verdict checked = workbook::check(task.lesson, task.lesson.file, options);
    verdict.report = std::move(checked.report);
    verdict.visible = std::move(checked.visible);
    if (ask_nvcc_ && verdict.report.passed) {
        const auto [objection, trouble] = ask_nvcc(sandbox_, folder.path(), task.lesson.file);
        if (!trouble.empty()) throw std::runtime_error("nvcc failed: " + trouble);
        if (objection) {
            workbook::take_back(verdict.report, *objection);
            verdict.visible.reset();
            verdict.only_nvcc_objects = true;
        }
    }
    verdict.concerns = review.concerns();
    // The code may be right, and may have built on the student's own machine.
    if (const auto& problem = verdict.report.problem; problem && toolchain::is_about_encoding(*problem))
        verdict.concerns.push_back(fmt::format("{}: {}. {}", problem->place.file, problem->message, problem->detail));
    return verdict;
}

}  // namespace clinic::grading
