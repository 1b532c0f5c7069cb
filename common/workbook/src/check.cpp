#include "clinic/workbook/check.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>

#include "clinic/runner/stopwatch.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/symptoms.hpp"
#include "test_run.hpp"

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

Verdict check_on(const toolchain::Backend& backend, const Lesson& lesson, const std::string& file,
                 const CheckOptions& options) {
    auto tests_built = std::async(std::launch::async, [&] {
        built_test(lesson);
        if (options.with_hidden && fs::exists(lesson.hidden_test())) built_test(lesson, Cases::Hidden);
    });
    const support::TemporaryFolder program_folder;
    toolchain::BuildRequest request{.sources = {file},
                                    .directory = options.directory,
                                    .output_folder = program_folder.path(),
                                    .run_step = options.run_step,
                                    .debuggable = !options.policy.debugger.empty(),
                                    .counts = true,
                                    .review = options.review};
    request.libraries = lesson.libraries;
    runner::add_call_stub(request, lesson.functions);
    request.appended_text.insert(0, support::read_file(lesson.folder() / "calls.h").value_or(""));

    report::Report built{.tests = std::vector<report::TestResult>{}};
    const toolchain::Build build = runner::build_into(built, backend, request);
    explain_stub_error(lesson, built);
    if (!build.succeeded()) return {{{built}}};

    tests_built.get();
    const runner::Stopwatch stopwatch;
    Verdict verdict = run_cases(
        lesson, {.executable = build.executable, .backend = built.backend, .policy = options.policy}, options);
    const auto complete = [&](report::Report& report) {
        report.backend = built.backend;
        report.file = built.file;
        report.build_seconds = built.build_seconds;
        report.run_seconds = stopwatch.seconds();
        for (report::Finding& finding : report.findings) {
            if (!options.remedies && finding.severity == report::Severity::Error) finding.cause.clear();
        }
        report.findings.insert(report.findings.end(), build.findings.begin(), build.findings.end());
        report.passed &= !report::has_errors(report.findings);
        if (lesson.symptoms_only) keep_only_symptoms(report);
    };
    complete(verdict.report);
    if (verdict.visible) complete(*verdict.visible);
    return verdict;
}

/// The driver and compute-sanitizer take time and memory of their own, for which the answer is not to blame.
CheckOptions with_room_for_gpu_tools(CheckOptions options) {
    constexpr double kSeconds = 30;
    constexpr std::uint64_t kBytes = std::uint64_t{4} << 30;
    runner::Limits& limits = options.policy.limits;
    for (double* seconds : {&limits.cpu_seconds, &limits.wall_seconds, &limits.idle_seconds})
        *seconds += *seconds > 0 ? kSeconds : 0;
    for (std::uint64_t* bytes : {&limits.memory_bytes, &limits.file_bytes}) *bytes += *bytes > 0 ? kBytes : 0;
    return options;
}

std::string compare_verdicts(const Verdict& gpu, const Verdict& cpu) {
    if (gpu.report.passed && cpu.report.passed) return "Your GPU and the CPU checker agree that it is right.";
    if (gpu.report.passed)
        return "Your GPU gave the right answer, and the bug is still there: the CPU checker found it.";
    if (cpu.report.passed) return "It failed on your GPU, though the CPU checker found nothing.";
    return "It failed on your GPU and under the CPU checker.";
}

/// The checker's account of a fault is the fuller one, so the GPU only adds what the checker did not say.
report::Report combine(const report::Report& gpu, report::Report cpu) {
    if (cpu.passed) return gpu;
    cpu.backend = gpu.backend;
    for (const report::Finding& finding : gpu.findings) {
        const auto same = [&](const report::Finding& other) { return other.place == finding.place; };
        if (std::ranges::none_of(cpu.findings, same)) cpu.findings.push_back(finding);
    }
    for (const report::TestResult& on_gpu : *gpu.tests) {
        for (report::TestResult& test : *cpu.tests) {
            if (test.name == on_gpu.name && test.hidden == on_gpu.hidden && test.passed) test = on_gpu;
        }
    }
    return cpu;
}

Verdict combine(const Verdict& gpu, const Verdict& cpu) {
    Verdict both = cpu.report.passed ? gpu : cpu;
    both.comparison = compare_verdicts(gpu, cpu);
    both.warnings = gpu.warnings;
    both.report = combine(gpu.report, cpu.report);
    if (cpu.visible) both.visible = combine(gpu.visible.value_or(gpu.report), *cpu.visible);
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
    Verdict gpu = check_on(*backend, lesson, file, with_room_for_gpu_tools(options));
    if (cpu.report.outcome != report::Outcome::Unsupported) return combine(gpu, cpu);
    gpu.comparison = "Only your GPU judged it: it uses something that the CPU checker lacks.";
    return gpu;
}

double credit_of(const Lesson& lesson, const report::Report& report) {
    if (report.passed) return 1;
    if (!lesson.partial_credit || !report.tests || std::ranges::all_of(*report.tests, &report::TestResult::passed))
        return 0;
    double earned = 0;
    double offered = 0;
    for (const report::TestResult& test : *report.tests) {
        offered += test.weight;
        earned += test.passed ? test.weight : 0;
    }
    return offered > 0 ? earned / offered : 0;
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
