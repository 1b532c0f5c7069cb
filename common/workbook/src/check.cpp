#include "clinic/workbook/check.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>

#include "clinic/runner/stopwatch.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

/// An error in the appended stub means that the function is gone, or has a form that cannot be called.
void explain_stub_error(const Lesson& lesson, report::Report& report) {
    if (!report.problem || report.problem->place.file != toolchain::kAppendedFile) return;
    report.problem =
        report::Problem{{report.file, 0},
                        fmt::format("the test cannot call `{}`", fmt::join(lesson.functions, "` or `")),
                        "Keep its name and its parameters, define it once, and do not make it a template."};
}

runner::TestResults run_tests(const Lesson& lesson, const runner::TestJob& job) {
    const fs::path job_file = job.folder / "job";
    runner::write_job(job_file, job);
    const toolchain::Installation& installation = toolchain::installation();
    const support::Command command{.arguments = {installation.prefix / "lib/clinic-test-host", job_file},
                                   .inherit_streams = job.policy.show_catch_output || !job.policy.debugger.empty()};
    const runner::Supervised ended = runner::supervise(command, {});
    if (ended.stop == runner::Stop::Interrupt) throw runner::Interrupted();
    auto results = runner::read_results(job);
    if (!results || !results->report.tests || results->report.tests->empty()) {
        throw std::runtime_error(fmt::format("the test of `{}` {}.\n{}{}", lesson.id,
                                             results ? "has no TEST_CASE" : "did not run to its end",
                                             ended.process.output, ended.process.errors));
    }
    return std::move(*results);
}

Verdict check_on(const toolchain::Backend& backend, const Lesson& lesson, const std::string& file,
                 const CheckOptions& options) {
    auto test_library = std::async(std::launch::async, [&lesson] { return built_test(lesson); });
    const support::TemporaryFolder program_folder;
    toolchain::BuildRequest request{.sources = {file},
                                    .directory = options.directory,
                                    .output_folder = program_folder.path(),
                                    .run_step = options.run_step};
    runner::add_call_stub(request, lesson.functions);

    Verdict verdict;
    report::Report& report = verdict.report;
    report.tests.emplace();
    const toolchain::Build build = runner::build_into(report, backend, request);
    explain_stub_error(lesson, report);
    if (!build.succeeded()) return verdict;

    const support::TemporaryFolder results_folder;
    const runner::TestJob job{test_library.get(), build.executable, results_folder.path(), report.backend,
                              options.policy};
    const runner::Stopwatch stopwatch;
    runner::TestResults results = run_tests(lesson, job);
    results.report.backend = report.backend;
    results.report.file = report.file;
    results.report.build_seconds = report.build_seconds;
    results.report.run_seconds = stopwatch.seconds();
    results.report.findings.insert(results.report.findings.end(), build.findings.begin(), build.findings.end());
    const std::vector<report::TestResult>& tests = *results.report.tests;
    results.report.passed = !report::has_errors(results.report.findings) &&
                            std::all_of(tests.begin(), tests.end(), [](const auto& test) { return test.passed; });
    if (lesson.symptoms_only) {
        results.report.findings.clear();
        results.report.buffers.clear();
    }
    return {std::move(results)};
}

std::string compare_verdicts(const Verdict& gpu, const Verdict& cpu) {
    if (gpu.report.passed && cpu.report.passed) return "Your GPU and the CPU checker agree that it is right.";
    if (gpu.report.passed)
        return "Your GPU gave the right answer, and the bug is still there: the CPU checker found it.";
    if (cpu.report.passed) return "It failed on your GPU, though the CPU checker found nothing.";
    return "It failed on your GPU and under the CPU checker.";
}

/// The checker's account of a fault is the fuller one, so the GPU only adds what the checker did not say.
Verdict combine(Verdict gpu, Verdict cpu) {
    const std::string comparison = compare_verdicts(gpu, cpu);
    Verdict both = cpu.report.passed ? gpu : cpu;
    both.comparison = comparison;
    both.report.backend = gpu.report.backend;
    both.warnings = gpu.warnings;
    if (cpu.report.passed) return both;

    for (const report::Finding& finding : gpu.report.findings) {
        const auto same = [&](const report::Finding& other) { return other.place == finding.place; };
        if (std::none_of(cpu.report.findings.begin(), cpu.report.findings.end(), same))
            both.report.findings.push_back(finding);
    }
    for (const report::TestResult& on_gpu : *gpu.report.tests) {
        for (report::TestResult& test : *both.report.tests) {
            if (test.name == on_gpu.name && test.passed) test = on_gpu;
        }
    }
    return both;
}

}  // namespace

Verdict check(const Lesson& lesson, const std::string& file, const CheckOptions& options) {
    if (!fs::is_regular_file(options.directory / file))
        throw std::runtime_error(fmt::format("there is no file {}.", file));
    const auto backend = runner::usable_backend(options.backend);
    if (backend->name() == "cpu") return check_on(*backend, lesson, file, options);

    Verdict cpu = check_on(*runner::usable_backend("cpu"), lesson, file, options);
    if (cpu.report.outcome == report::Outcome::Timeout) {
        cpu.comparison = "It was not run on your GPU, which it might have hung.";
        return cpu;
    }
    Verdict gpu = check_on(*backend, lesson, file, options);
    if (cpu.report.outcome != report::Outcome::Unsupported) return combine(std::move(gpu), std::move(cpu));
    gpu.comparison = "Only your GPU judged it: it uses something that the CPU checker lacks.";
    return gpu;
}

void take_back(report::Report& report, const report::Finding& objection) {
    report.findings = {objection};
    report.tests.emplace();
    report.outcome = report::Outcome::CompileError;
    report.passed = false;
}

toolchain::NvccOpinion ask_nvcc(const std::string& file) {
    const auto nvcc = toolchain::find_nvcc();
    if (!nvcc) return {};
    const fs::path accepted =
        toolchain::cache_folder() / "accepted-by-nvcc" /
        support::fingerprint(fs::canonical(*nvcc).string() + support::read_file(file).value_or(""));
    if (fs::exists(accepted)) return {};
    const support::TemporaryFolder folder;
    toolchain::NvccOpinion opinion = toolchain::check_with_nvcc({.sources = {file}, .output_folder = folder.path()});
    if (runner::interrupted()) throw runner::Interrupted();
    if (!opinion.objection && opinion.trouble.empty()) support::write_file(accepted, "");
    return opinion;
}

}  // namespace clinic::workbook
