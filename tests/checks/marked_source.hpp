// Programs whose comments say what the checker must find, and where.
#pragma once

#include <algorithm>
#include <fstream>
#include <set>

#include "clinic/harness/harness.hpp"

namespace clinic::harness {

inline Words lines_of(const std::filesystem::path& file) {
    std::ifstream source(file);
    Words lines;
    for (std::string line; std::getline(source, line);) lines.push_back(line);
    return lines;
}

inline bool points_at(const report::Finding& finding, const std::set<int>& lines) {
    return lines.contains(finding.place.line) ||
           std::any_of(finding.related.begin(), finding.related.end(),
                       [&](const report::Related& related) { return lines.contains(related.place.line); });
}

inline std::vector<report::Finding> errors_of(std::vector<report::Finding> errors) {
    std::erase_if(errors, [](const report::Finding& finding) { return finding.severity != report::Severity::Error; });
    return errors;
}

}  // namespace clinic::harness
