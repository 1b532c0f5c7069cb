#include "clinic/report/report.hpp"

#include <algorithm>

namespace clinic::report {

bool has_errors(const std::vector<Finding>& findings) {
    return std::any_of(findings.begin(), findings.end(),
                       [](const Finding& finding) { return finding.severity == Severity::Error; });
}

}  // namespace clinic::report
