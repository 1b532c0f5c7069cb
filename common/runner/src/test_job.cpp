#include "clinic/runner/test_job.hpp"

#include <iomanip>
#include <sstream>

#include "clinic/report/json.hpp"
#include "clinic/support/files.hpp"

namespace clinic::runner {
namespace {

constexpr const char* kReportName = "report.json";
constexpr const char* kRemarksName = "remarks";

struct FieldWriter {
    std::ostringstream text;

    void operator()(const std::string& field) { text << std::quoted(field) << '\n'; }
    void operator()(const std::vector<std::string>& fields) {
        (*this)(fields.size());
        for (const std::string& field : fields) (*this)(field);
    }
    void operator()(const auto& field) { text << field << '\n'; }
};

struct FieldReader {
    std::istringstream text;

    void operator()(std::string& field) { text >> std::quoted(field); }
    void operator()(std::vector<std::string>& fields) {
        std::size_t count = 0;
        (*this)(count);
        fields.resize(count);
        for (std::string& field : fields) (*this)(field);
    }
    void operator()(auto& field) { text >> field; }
};

void visit_job(auto& job, auto& visit) {
    visit(job.test_library);
    visit(job.executable);
    visit(job.folder);
    visit(job.backend);
    visit(job.policy.seed);
    visit(job.policy.limits.cpu_seconds);
    visit(job.policy.limits.wall_seconds);
    visit(job.policy.limits.memory_bytes);
    visit(job.policy.limits.file_bytes);
    visit(job.policy.limits.output_bytes);
    visit(job.policy.limits.idle_seconds);
    visit(job.policy.wrapper);
    visit(job.policy.pictures);
    visit(job.policy.show_catch_output);
    visit(job.policy.debugger);
}

}  // namespace

void write_job(const std::filesystem::path& file, const TestJob& job) {
    FieldWriter writer;
    visit_job(job, writer);
    support::write_file(file, writer.text.str());
}

TestJob take_job(const std::filesystem::path& file) {
    FieldReader reader{std::istringstream(support::read_file(file).value_or(""))};
    TestJob job;
    visit_job(job, reader);
    if (!reader.text) throw std::runtime_error(file.string() + " is not a job. Run tests with `clinic check`.");
    std::filesystem::remove(file);
    return job;
}

void write_results(const TestJob& job, const TestResults& results) {
    FieldWriter writer;
    writer(results.wrong_result);
    writer(results.warnings);
    support::write_file(job.folder / kRemarksName, writer.text.str());
    support::write_file(job.folder / kReportName, report::to_json(results.report));
}

std::optional<TestResults> read_results(const TestJob& job) {
    auto report = report::report_from_json(support::read_file(job.folder / kReportName).value_or(""));
    if (!report) return std::nullopt;
    TestResults results;
    results.report = std::move(*report);
    FieldReader reader{std::istringstream(support::read_file(job.folder / kRemarksName).value_or(""))};
    reader(results.wrong_result);
    reader(results.warnings);
    return results;
}

}  // namespace clinic::runner
