// Builds text for the CPU back end inside the test's own process, without running it.
#pragma once

#include <string>
#include <string_view>

#include "clinic/harness/harness.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

inline Build build_source(std::string_view source, BuildRequest request = {}) {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "program.cu", source);
    request.sources = {"program.cu"};
    request.directory = request.output_folder = folder.path();
    return make_backend("cpu")->build(request);
}

/// "line: message", of the problem or else of the first finding.
inline std::string complaint(const Build& build) {
    if (build.problem)
        return std::to_string(build.problem->place.line) + ": " + build.problem->message + " " + build.problem->detail;
    if (build.findings.empty()) return "";
    return std::to_string(build.findings.front().place.line) + ": " + build.findings.front().message;
}

}  // namespace clinic::toolchain
