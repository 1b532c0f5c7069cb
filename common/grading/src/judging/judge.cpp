#include "judging/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "clinic/workbook/check.hpp"
#include "judging/review.hpp"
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
    for (const fs::path& file : {toolchain::installation().runtime_library, programs / "lib/clinic-test-host",
                                 programs / "bin/clinic-teacher", toolchain::find_host_compiler().value_or("")}) {
        std::error_code ignored;
        identity += fmt::format(" {} {}", fs::file_size(file, ignored),
                                fs::last_write_time(file, ignored).time_since_epoch().count());
    }
    return identity;
}

bool has_word(const support::Command& step, std::string_view start) {
    return std::any_of(step.arguments.begin(), step.arguments.end(),
                       [start](const std::string& word) { return word.starts_with(start); });
}

/// The review reads what the build's own steps produce, so it sees exactly what is compiled.
void review_step(const support::Command& step, const runner::Sandbox& sandbox, Review& review) {
    const Words& words = step.arguments;
    const auto option = std::find(words.begin(), words.end(), "-o");
    if (!has_word(step, "-fsanitize=") || option == words.end()) return;
    if (std::count(words.begin(), words.end(), "-c") != 0) review.read_object(option[1]);
    if (std::count(words.begin(), words.end(), "-E") == 0) return;
    const auto text = support::read_file(option[1], kMaxReviewedBytes);
    if (!text) throw std::runtime_error("with its macros expanded the file is too large to review");
    review.read_preprocessed(*text, [&sandbox](const std::string& file) {
        std::error_code ignored;
        return sandbox.offers(file) && (!contains(file, "..") || sandbox.offers(fs::canonical(file, ignored)));
    });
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

Judge::Judge(const Assignment& assignment, const GradeOptions& options, const runner::Sandbox& sandbox)
    : assignment_(assignment),
      backend_(options.backend),
      ask_nvcc_(options.ask_nvcc),
      sandbox_(sandbox),
      results_folder_(options.output.folder) {
    if (ask_nvcc_) require_working_nvcc(sandbox);
    const std::string common =
        fmt::format("{} {} {} {} {} {} {}\n", checker_identity(), backend_, ask_nvcc_, sandbox.isolation(),
                    assignment.cpu_seconds, assignment.memory_mb, assignment.seed);
    for (const Task& task : assignment.tasks) {
        FileSet lesson_files;
        add_folder(lesson_files, task.lesson.folder(), "");
        conditions_[task.lesson.id] = digest(common + spelt_out(lesson_files));
    }
}

std::string Judge::verdict_name(const Task& task, const FileSet& files) const {
    return digest(conditions_.at(task.lesson.id) + spelt_out(files));
}

Verdict Judge::judge(const Task& task, const FileSet& files) const {
    // A test that does not compile is the teacher's to mend, and stops the run.
    workbook::built_test(task.lesson);
    Verdict verdict;
    try {
        verdict = check(task, files);
    } catch (const runner::Interrupted&) {
        throw;
    } catch (const std::exception& error) {
        // It is not stored, so the next run tries again.
        return {.concerns = {"it could not be checked: " + valid_text(shortened(error.what(), 500))}};
    }
    if (runner::interrupted()) throw runner::Interrupted();
    support::write_file(verdicts_folder(results_folder_) / verdict_name(task, files), to_json(verdict));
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
    // Feedback names this seed. A changed file gets other data, so knowing it is no help with the next attempt.
    if (!assignment_.seed.empty()) verdict.seed = digest(assignment_.seed + spelt_out(verdict.sources)).substr(0, 12);

    workbook::CheckOptions options{.backend = backend_, .directory = folder.path()};
    options.policy.seed = verdict.seed;
    options.policy.wrapper = sandbox_.wrapper();
    options.policy.limits = {.cpu_seconds = static_cast<double>(assignment_.cpu_seconds),
                             .wall_seconds = assignment_.cpu_seconds * kWallSecondsPerCpuSecond,
                             .memory_bytes = static_cast<std::uint64_t>(assignment_.memory_mb) << 20,
                             .file_bytes = kMaxReplyBytes,
                             .idle_seconds = assignment_.cpu_seconds * kIdleSecondsPerCpuSecond};
    options.run_step = [&](const support::Command& step) {
        support::ProcessResult result = sandbox_.run_step(step);
        if (result.succeeded()) review_step(step, sandbox_, review);
        return result;
    };
    verdict.report = workbook::check(task.lesson, task.lesson.file, options).report;
    if (ask_nvcc_ && verdict.report.passed) {
        const auto [objection, trouble] = ask_nvcc(sandbox_, folder.path(), task.lesson.file);
        if (!trouble.empty()) throw std::runtime_error("nvcc failed: " + trouble);
        if (objection) workbook::take_back(verdict.report, *objection);
    }
    verdict.concerns = review.concerns();
    return verdict;
}

}  // namespace clinic::grading
