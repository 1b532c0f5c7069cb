#include "jobs/perform.hpp"

#include "clinic/report/json.hpp"
#include "clinic/runner/execution.hpp"
#include "jobs/result_view.hpp"

namespace clinic::server {
namespace {

constexpr std::uint64_t kShownOutputBytes = 32 << 10;
constexpr std::size_t kMaxViewBytes = std::size_t{4} << 20;

JobResult check_answer(const Job& job, const Bench& bench) {
    workbook::CheckOptions options = bench.options;
    options.policy.pictures = true;
    options.remedies = job.remedies;
    report::Report report = workbook::check(*bench.lesson, bench.file, options).report;
    if (report.passed && bench.ask_nvcc) {
        const auto objection = workbook::ask_nvcc(options.directory / bench.file).objection;
        if (objection) workbook::take_back(report, *objection);
    }
    return {digest_of(report), dump(view_of(report, job.source))};
}

JobResult run_main(const Job& job, const Bench& bench) {
    const workbook::CheckOptions& options = bench.options;
    runner::Invocation invocation{.directory = options.policy.wrapper.empty() ? options.directory : "",
                                  .settings = {.counters = true, .pictures = true},
                                  .limits = options.policy.limits,
                                  .wrapper = options.policy.wrapper};
    invocation.limits.output_bytes = kShownOutputBytes;
    if (job.action == "trace") invocation.settings.trace = {job.launch, job.block};
    runner::ProgramResult result = runner::build_and_run(
        *runner::usable_backend("cpu"),
        {.sources = {bench.file}, .directory = options.directory, .run_step = options.run_step}, invocation);
    for (report::Finding& finding : result.report.findings) {
        if (!job.remedies && finding.severity == report::Severity::Error) finding.cause.clear();
    }
    Json view = view_of(result.report, job.source);
    view["output"] = result.output;
    view["errors"] = result.errors;
    view["output_is_cut"] = std::max(result.output.size(), result.errors.size()) >= kShownOutputBytes;
    if (result.trace) view["trace"] = Json::parse(report::to_json(*result.trace));
    return {digest_of(result.report), dump(view)};
}

}  // namespace

JobResult perform(const Job& job, const Bench& bench) {
    JobResult result = job.action == "check" ? check_answer(job, bench) : run_main(job, bench);
    // A program can write its own report, of any size.
    if (result.view.size() > kMaxViewBytes) result.view = dump({{"trouble", "The result is too large to show."}});
    return result;
}

std::string answer_job(const std::string& request, const std::function<JobResult(const Job&)>& work) try {
    return encode(work(Json::parse(request).get<Job>()));
} catch (const std::exception& error) {
    return encode({.digest = {.message = error.what()}});
}

}  // namespace clinic::server
