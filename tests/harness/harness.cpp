#include "clinic/harness/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "clinic/report/json.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::harness {

namespace fs = std::filesystem;

fs::path source_path(const fs::path& relative) { return CLINIC_SOURCE_DIR / relative; }

fs::path built_program(std::string_view name) { return toolchain::installation().prefix / "bin" / name; }

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

support::ProcessResult run_clinic(const Words& arguments, const fs::path& directory, const Words& environment) {
    constexpr double kBackstopSeconds = 600;
    support::Command command{.arguments = {built_program("clinic")},
                             .directory = directory,
                             .environment = environment,
                             .timeout_seconds = kBackstopSeconds};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    const auto names_nvcc = [](const std::string& entry) { return entry.starts_with("CLINIC_NVCC="); };
    if (std::none_of(environment.begin(), environment.end(), names_nvcc))
        command.environment.emplace_back("CLINIC_NVCC=none");
    return support::run_process(command);
}

Words Ran::findings(report::Severity severity) const {
    Words found;
    for (const report::Finding& finding : report.findings) {
        if (finding.severity == severity) found.push_back(fmt::format("{}:{}", slug(finding.kind), finding.place.line));
    }
    return found;
}

Ran with_report(Words arguments, const fs::path& directory, const Words& environment) {
    const support::TemporaryFolder folder;
    const fs::path file = folder.path() / "report.json";
    arguments.insert(arguments.begin() + 1, {"--report", file});
    Ran ran{run_clinic(arguments, directory, environment)};
    const auto report = report::report_from_json(support::read_file(file).value_or(""));
    if (!report) FAIL("clinic wrote no report:\n" << ran.errors);
    ran.report = report.value_or(report::Report{});
    return ran;
}

Ran run_file(const fs::path& file, const Words& options, const Words& environment) {
    Words arguments{"run", file.filename()};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return with_report(arguments, file.parent_path(), environment);
}

Ran run_source(std::string_view source, const Words& options, const Words& environment) {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "program.cu", source);
    return run_file(folder.path() / "program.cu", options, environment);
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

void check_stored_output(const fs::path& relative, const std::string& actual) {
    if (std::getenv("CLINIC_ACCEPT") != nullptr) support::write_file(source_path(relative), actual);
    INFO(relative.string() << " differs. If the change is meant, run the test again with CLINIC_ACCEPT=1.");
    CHECK(actual == support::read_file(source_path(relative)).value_or("(no such file)"));
}

}  // namespace clinic::harness
