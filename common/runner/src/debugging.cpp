#include <fmt/core.h>

#include <algorithm>

#include "clinic/report/text.hpp"
#include "clinic/runner/execution.hpp"

namespace clinic::runner {

bool has_fault_to_debug(report::Outcome outcome, const std::vector<report::Finding>& findings) {
    return outcome == report::Outcome::Crashed ||
           (outcome != report::Outcome::CompileError && report::has_errors(findings));
}

void debug(const toolchain::Backend& backend, const toolchain::Build& build, Invocation invocation,
           const std::vector<report::Finding>& findings, const std::optional<report::Problem>& problem) {
    const auto error = std::find_if(findings.begin(), findings.end(),
                                    [](const auto& finding) { return finding.severity == report::Severity::Error; });
    if (error != findings.end() || problem) {
        fmt::print(stderr, "\n{}\n", error != findings.end() ? report::render(*error) : report::render(*problem));
    }
    invocation.wrapper = invocation.debugger;
    invocation.limits = {};
    invocation.inherit_streams = true;
    invocation.settings.debugging = true;
    execute(backend, build, invocation);
}

}  // namespace clinic::runner
