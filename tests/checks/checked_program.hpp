#pragma once

#include <unistd.h>

#include "clinic/harness/harness.hpp"
#include "clinic/report/channel.hpp"

namespace clinic::harness {

/// A program that is built once and run many times.
class CheckedProgram {
public:
    struct Run : support::ProcessResult {
        report::Observation seen;
    };

    explicit CheckedProgram(const std::filesystem::path& source) {
        const support::ProcessResult built = support::run_process(
            {.arguments = {built_program("clinic-nvcc"), source, "-o", folder_.path() / "program"}});
        INFO(built.errors);
        REQUIRE(built.succeeded());
    }

    Run run(Words arguments, report::Settings settings = {}) const {
        // The findings take the place of standard error.
        settings.channel = STDERR_FILENO;
        arguments.insert(arguments.begin(), folder_.path() / "program");
        Run ran{support::run_process(
            {.arguments = arguments,
             .environment = {std::string(report::kSettingsVariable) + '=' + report::encode_settings(settings)},
             .timeout_seconds = 120})};
        ran.seen = report::decode_channel(ran.errors);
        return ran;
    }

private:
    support::TemporaryFolder folder_;
};

}  // namespace clinic::harness
