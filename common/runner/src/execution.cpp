#include "clinic/runner/execution.hpp"

#include <fmt/core.h>
#include <sys/personality.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "clinic/runner/stopwatch.hpp"
#include "clinic/runner/wire.hpp"
#include "clinic/support/files.hpp"
#include "memory_file.hpp"

namespace clinic::runner {
namespace {

using report::Outcome;

constexpr int kSignalledStatus = 128;

void conclude(report::Observation& observation, Outcome outcome, std::string message) {
    observation.outcome = outcome;
    if (!observation.problem) observation.problem.emplace();
    observation.problem->message = std::move(message);
}

/// The checker knows where the program was. Only we know why it was stopped.
void explain_ending(const Supervised& ended, const Limits& limits, report::Observation& observation) {
    const int signal = ended.process.signal;
    const bool saw_timeout = observation.outcome == Outcome::Timeout;
    const bool saw_hang = std::any_of(observation.findings.begin(), observation.findings.end(),
                                      [](const report::Finding& found) { return found.kind == report::Kind::Hang; });
    const auto too_long = [&](double seconds) {
        // The checker's second sentence says whether the program was getting anywhere.
        const std::size_t guess =
            saw_timeout && observation.problem ? observation.problem->message.find(". ") : std::string::npos;
        conclude(observation, Outcome::Timeout,
                 fmt::format("the program was still running after {:g} s, and was stopped{}", seconds,
                             guess != std::string::npos ? observation.problem->message.substr(guess)
                                                        : ". Is there an endless loop?"));
    };
    if (ended.stop == Stop::Interrupt) {
        conclude(observation, Outcome::Timeout, "the program was interrupted");
    } else if (ended.stop == Stop::Memory) {
        conclude(
            observation, Outcome::Crashed,
            fmt::format("the program took more than {} MiB of memory, and was stopped", limits.memory_bytes >> 20));
    } else if (ended.stop == Stop::Files) {
        conclude(observation, Outcome::Crashed,
                 fmt::format("the program wrote more than {} MiB or {} files, and was stopped", limits.file_bytes >> 20,
                             kMaxScratchFiles));
    } else if (ended.stop == Stop::Idle) {
        conclude(observation, Outcome::Timeout,
                 fmt::format("the program slept or waited for {:g} s, and was stopped", limits.idle_seconds));
    } else if (ended.stop == Stop::WallTime) {
        too_long(limits.wall_seconds);
    } else if (limits.cpu_seconds > 0 && (signal == SIGXCPU || (saw_timeout && !saw_hang))) {
        too_long(limits.cpu_seconds);
    } else if (signal != 0 && observation.outcome == Outcome::Exited) {
        conclude(observation, Outcome::Crashed,
                 fmt::format("the program was ended by signal {} ({})", signal, strsignal(signal)));
    }
}

Execution execute_once(const toolchain::Build& build, const toolchain::Watch& watch, const Invocation& invocation,
                       bool inherit_streams) {
    const MemoryFile channel;
    const MemoryFile request(invocation.call ? std::string_view(*invocation.call) : std::string_view());
    const MemoryFile reply;
    const MemoryFile device_memory;
    report::Settings settings = invocation.settings;
    settings.channel = channel.descriptor();

    support::Command command{.arguments = invocation.wrapper,
                             .directory = invocation.directory,
                             .environment = watch.environment,
                             .inherit_streams = inherit_streams};
    command.arguments.insert(command.arguments.end(), watch.prefix.begin(), watch.prefix.end());
    command.arguments.push_back(build.executable);
    command.arguments.insert(command.arguments.end(), invocation.arguments.begin(), invocation.arguments.end());
    command.environment.push_back(fmt::format("{}={}", report::kSettingsVariable, report::encode_settings(settings)));
    if (invocation.call) {
        command.environment.push_back(fmt::format("{}={},{}", kCallVariable, request.descriptor(), reply.descriptor()));
    }
    if (settings.skip_kernels)
        command.environment.push_back(fmt::format("{}={}", kMemoryVariable, device_memory.descriptor()));
    std::optional<support::TemporaryFolder> scratch;
    if (invocation.has_scratch_folder()) {
        if (command.directory.empty()) command.directory = build.executable.parent_path();
        scratch.emplace(command.directory);
        command.environment.push_back("TMPDIR=" + scratch->path().string());
        // The sandbox moves there itself, once it has seen the folder above.
        if (invocation.wrapper.empty()) command.directory = scratch->path();
    }
    command.before_exec = [&] {
        // With fixed addresses a wild pointer does the same on every run. Some containers refuse this.
        personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
        channel.keep_across_exec();
        if (settings.skip_kernels) device_memory.keep_across_exec();
        if (!invocation.call) return;
        request.keep_across_exec();
        reply.keep_across_exec();
    };

    Supervised ended = supervise(std::move(command), invocation.limits, scratch ? scratch->path() : "");
    Execution execution{report::decode_channel(channel.content())};
    explain_ending(ended, invocation.limits, execution.observation);
    execution.exit_code = ended.process.signal != 0 ? kSignalledStatus + ended.process.signal : ended.process.exit_code;
    execution.output = std::move(ended.process.output);
    execution.errors = std::move(ended.process.errors);
    execution.reply = reply.content();
    execution.device_memory = device_memory.content();
    return execution;
}

}  // namespace

Execution execute(const toolchain::Backend& backend, const toolchain::Build& build, const Invocation& invocation) {
    std::vector<toolchain::Watch> watches = backend.watches(build);
    if (!invocation.settings.checks) {
        watches.resize(1);
        watches.front().prefix.clear();
    }
    Execution execution = execute_once(build, watches.front(), invocation, invocation.inherit_streams);
    const auto warning = backend.collect(watches.front(), execution.observation);
    if (warning && !watches.front().prefix.empty()) {
        watches.front().prefix.clear();
        execution = execute_once(build, watches.front(), invocation, invocation.inherit_streams);
        backend.collect(watches.front(), execution.observation);
        execution.warnings.push_back(*warning);
        return execution;
    }
    for (std::size_t index = 1; index < watches.size() && execution.observation.outcome != Outcome::Timeout; ++index) {
        execute_once(build, watches[index], invocation, false);
        if (auto trouble = backend.collect(watches[index], execution.observation))
            execution.warnings.push_back(*trouble);
    }
    return execution;
}

std::unique_ptr<toolchain::Backend> usable_backend(const std::string& name) {
    auto backend = toolchain::make_backend(name);
    if (!backend) throw std::runtime_error(fmt::format("there is no back end `{}`. Choose cpu or gpu.", name));
    if (const auto lack = backend->missing()) throw std::runtime_error(*lack);
    return backend;
}

toolchain::Build build_into(report::Report& report, const toolchain::Backend& backend,
                            const toolchain::BuildRequest& request) {
    const Stopwatch stopwatch;
    toolchain::Build build = backend.build(request);
    if (interrupted()) throw Interrupted();
    report.backend = backend.name();
    report.file = request.sources.front();
    report.outcome = build.outcome;
    report.problem = build.problem;
    report.findings = build.findings;
    report.build_seconds = stopwatch.seconds();
    return build;
}

ProgramResult build_and_run(const toolchain::Backend& backend, toolchain::BuildRequest request,
                            const Invocation& invocation) {
    const support::TemporaryFolder folder;
    request.output_folder = folder.path();
    request.debuggable = !invocation.debugger.empty();
    request.counts = invocation.settings.counters;
    ProgramResult result;
    report::Report& report = result.report;
    const toolchain::Build build = build_into(report, backend, request);
    if (!build.succeeded()) return result;

    const Stopwatch stopwatch;
    Execution execution = execute(backend, build, invocation);
    report::Observation& seen = execution.observation;
    report.run_seconds = stopwatch.seconds();
    report.outcome = seen.outcome;
    report.exit_code = execution.exit_code;
    report.problem = seen.problem;
    report.activity = std::move(seen.activity);
    report.buffers = std::move(seen.buffers);
    report.findings.insert(report.findings.end(), seen.findings.begin(), seen.findings.end());

    // The checker applies these itself. The compiler and the GPU's tools do not know them.
    const auto among = [](const std::vector<report::Kind>& kinds, const report::Finding& finding) {
        return std::find(kinds.begin(), kinds.end(), finding.kind) != kinds.end();
    };
    std::erase_if(report.findings, [&](const auto& finding) { return among(invocation.settings.ignored, finding); });
    for (report::Finding& finding : report.findings) {
        const bool tolerated_leak = finding.kind == report::Kind::Leak && !invocation.settings.leak_check;
        if (tolerated_leak || among(invocation.settings.as_notes, finding)) finding.severity = report::Severity::Note;
    }
    report.passed = report.outcome == Outcome::Exited && report.exit_code == 0 && !report::has_errors(report.findings);
    if (!invocation.debugger.empty() && has_fault_to_debug(report.outcome, report.findings)) {
        debug(backend, build, invocation, report.findings, report.problem);
    }
    result.warnings = std::move(execution.warnings);
    result.output = std::move(execution.output);
    result.errors = std::move(execution.errors);
    result.trace = std::move(seen.trace);
    return result;
}

}  // namespace clinic::runner
