#include "steps.hpp"

#include <sys/resource.h>

#include <algorithm>

namespace clinic::toolchain {
namespace {

constexpr double kStepSeconds = 300;

/// Keeps a source such as `#include "/dev/zero"` from taking the machine.
void limit_step() {
    for (const auto& [resource, most] :
         {std::pair{RLIMIT_DATA, rlim_t{3} << 30}, std::pair{RLIMIT_FSIZE, rlim_t{1} << 29}}) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limit.rlim_cur = std::min(limit.rlim_cur, most);
        setrlimit(resource, &limit);
    }
}

}  // namespace

support::ProcessResult run_step(const BuildRequest& request, support::Words arguments) {
    return request.run_step(
        {.arguments = std::move(arguments),
         .directory = request.directory,
         .environment = {"LC_ALL=C", "TMPDIR=" + std::filesystem::absolute(request.output_folder).string()},
         .timeout_seconds = kStepSeconds,
         .before_exec = limit_step});
}

Build failed(report::Problem problem, report::Outcome outcome) {
    return {.outcome = outcome, .problem = std::move(problem)};
}

support::Words prefixed(const std::string& flag, const support::Words& values) {
    support::Words flags;
    for (const std::string& value : values) flags.push_back(flag + value);
    return flags;
}

}  // namespace clinic::toolchain
