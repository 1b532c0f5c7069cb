#include "session.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "clinic/checks/checks.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/image.hpp"
#include "clinic/report/commands.hpp"
#include "clinic/report/text.hpp"
#include "progress.hpp"
#include "signals.hpp"

namespace clinic::runtime {
namespace {

constexpr int kFaultStatus = 1;
constexpr int kUnsupportedStatus = 2;

report::Settings session_settings;
std::optional<checks::Checker> checker;
pid_t session_process = 0;
std::optional<report::Place> exit_call;
bool is_started = false;
bool has_ended = false;
bool has_found_errors = false;

void write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR) return;
        if (written > 0) text.remove_prefix(written);
    }
}

report::TextStyle terminal_style() {
    return {.colour = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr,
            .program = report::program_name()};
}

void announce(const report::Finding& finding) {
    if (session_settings.channel >= 0) write_all(session_settings.channel, report::encode_finding_line(finding));
    if (session_settings.debugging && finding.severity == report::Severity::Error) {
        session_settings.debugging = false;
        write_all(STDERR_FILENO, report::render(finding, terminal_style()));
        std::raise(SIGTRAP);
    }
}

[[noreturn]] void give_up(std::string_view feature) {
    end_session(
        report::Outcome::Unsupported,
        report::Problem{
            checks::place_of(device::CallStack::here()), "the CPU back end does not support " + std::string(feature),
            "  This is a limit of the checker, and no verdict on the program. Run it on a GPU: --backend gpu"});
    _exit(kUnsupportedStatus);
}

/// The library's destructors run after the program's own, which may still free device memory.
__attribute__((destructor)) void at_program_end() {
    if (getpid() != session_process) return;
    const std::lock_guard lock(device::device_mutex());
    device::shut_down();
    checker->finish(exit_call.has_value());
    end_session(report::Outcome::Exited, std::nullopt);
    if (session_settings.channel < 0 && has_found_errors) _exit(kFaultStatus);
}

}  // namespace

const report::Settings& settings() { return session_settings; }

void start_session() {
    if (session_process != 0) return;
    session_process = getpid();
    if (const char* text = std::getenv(report::kSettingsVariable)) {
        const std::optional<report::Settings> given = report::decode_settings(text);
        if (!given) {
            std::fprintf(
                stderr,
                "clinic: %s is not a JSON object of settings. Unset it, or see docs/checking/course-builds.md.\n",
                report::kSettingsVariable);
            _exit(kUnsupportedStatus);
        }
        session_settings = *given;
    }
    if (session_settings.channel >= 0) {
        // A program that this one starts must not report on our channel.
        fcntl(session_settings.channel, F_SETFD, FD_CLOEXEC);
        unsetenv(report::kSettingsVariable);
    }
    device::options = {session_settings.device_bytes, session_settings.other_order, session_settings.skip_kernels,
                       session_settings.checks, std::clamp(session_settings.devices, 1, device::kMostDevices)};
    device::events.unsupported.connect(give_up);
    checker.emplace(device::events, session_settings, announce);
    catch_signals();
    if (session_settings.checks) watch_blocks();
    if (session_settings.progress) show_progress();
    is_started = true;
}

bool has_started() { return is_started; }

void note_exit_call() { exit_call = checks::place_of(device::CallStack::here()); }

void end_session(report::Outcome outcome, std::optional<report::Problem> problem) {
    if (std::exchange(has_ended, true) || getpid() != session_process) return;
    erase_progress();
    report::Observation seen = checker->observation();
    seen.outcome = outcome;
    seen.problem = std::move(problem);
    seen.exit_call = exit_call;
    has_found_errors = report::has_errors(seen.findings);
    std::fflush(nullptr);
    if (session_settings.channel >= 0) return write_all(session_settings.channel, report::encode_summary_line(seen));

    const report::TextStyle style = terminal_style();
    write_all(STDERR_FILENO, report::render(seen.findings, style));
    if (seen.problem) write_all(STDERR_FILENO, report::render(*seen.problem, style));
    if (seen.activity) write_all(STDERR_FILENO, report::render_counters(*seen.activity, style));
}

}  // namespace clinic::runtime

/// Each object calls this before anything else. The version in its name keeps a program from running with another's
/// runtime.
extern "C" void start_program(const clinic::device::Sections* sections) __asm__("__clinic_start_" CLINIC_VERSION);

void start_program(const clinic::device::Sections* sections) {
    clinic::device::sections = *sections;
    clinic::runtime::start_session();
}
