#include "clinic/runner/test_job.hpp"

#include <nlohmann/json.hpp>

#include "clinic/report/json.hpp"
#include "clinic/support/files.hpp"

namespace clinic::runner {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, cpu_seconds, wall_seconds, memory_bytes, file_bytes, output_bytes,
                                   idle_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CallPolicy, seed, limits, wrapper, pictures, show_catch_output, debugger)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceEvidence, needs_kernels, was_uploaded, was_computed, shares_work)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestJob, test_library, executable, folder, backend, policy, evidence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResults, warnings, wrong_result, tolerance_used, evidence, tagged_as_hidden)

namespace {

constexpr const char* kReportName = "report.json";
constexpr const char* kRemarksName = "remarks";

/// JSON's binary form, because a path need not be UTF-8.
void store(const std::filesystem::path& file, const nlohmann::json& value) {
    std::string bytes;
    nlohmann::json::to_cbor(value, bytes);
    support::write_file(file, bytes);
}

nlohmann::json stored(const std::filesystem::path& file) {
    return nlohmann::json::from_cbor(support::read_file(file).value_or(""), true, false);
}

}  // namespace

void write_job(const std::filesystem::path& file, const TestJob& job) { store(file, job); }

TestJob take_job(const std::filesystem::path& file) {
    const nlohmann::json job = stored(file);
    if (!job.is_object()) throw std::runtime_error(file.string() + " is not a job. Run tests with `clinic check`.");
    std::filesystem::remove(file);
    return job;
}

void write_results(const TestJob& job, const TestResults& results) {
    store(job.folder / kRemarksName, results);
    support::write_file(job.folder / kReportName, report::to_json(results.report));
}

std::optional<TestResults> read_results(const TestJob& job) {
    auto report = report::report_from_json(support::read_file(job.folder / kReportName).value_or(""));
    if (!report) return std::nullopt;
    TestResults results = stored(job.folder / kRemarksName);
    results.report = std::move(*report);
    return results;
}

}  // namespace clinic::runner
