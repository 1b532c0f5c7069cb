#include "clinic/report/report.hpp"

#include <algorithm>

namespace clinic::report {

bool has_errors(const std::vector<Finding>& findings) {
    return std::any_of(findings.begin(), findings.end(),
                       [](const Finding& finding) { return finding.severity == Severity::Error; });
}

Finding invalid_cuda(Place place, std::string message, std::string advice) {
    return {.kind = Kind::InvalidCuda,
            .place = std::move(place),
            .message = std::move(message),
            .cause = std::move(advice),
            .on_gpu = "nvcc refuses to build this, so it never reaches a GPU."};
}

}  // namespace clinic::report
