#include "clinic/checks/checks.hpp"

#include "clinic/checks/access.hpp"
#include "counting/activity.hpp"
#include "counting/counters.hpp"
#include "findings.hpp"
#include "listeners.hpp"
#include "memory/buffer_pictures.hpp"
#include "memory/shadows.hpp"
#include "memory/uninitialized.hpp"
#include "races/races.hpp"
#include "rerun.hpp"
#include "streams/missing_sync.hpp"

namespace clinic::checks {
namespace {

report::Settings run_settings;

}  // namespace

void start_checks(const report::Settings& settings, std::function<void(const report::Finding&)> on_finding) {
    static bool unused_flag = false;
    path.follows_fence = &unused_flag;
    run_settings = settings;
    start_findings(settings, std::move(on_finding));
    // A program that cannot go on is told why, even with the checks off.
    start_api_errors();
    start_hang_check();
    if (!settings.checks) return;

    start_access_path();
    start_races();
    if (settings.pictures) start_buffer_pictures();
    start_shadows();
    start_missing_sync_check();
    start_uninitialized_check();
    start_copy_check();
    start_virtual_call_check();
    start_memory_space_check();
    start_lifetime_check();
    start_barrier_check();
    start_warp_check();
    start_reruns();
    if (settings.counters) {
        start_activity();
        start_counters();
    }
}

void finish_checks(bool ended_by_exit) {
    if (!run_settings.checks) return;
    report_leaks(run_settings.leak_check ? report::Severity::Error : report::Severity::Note, ended_by_exit);
}

report::Observation observation() {
    report::Observation seen{.findings = all_findings(), .buffers = all_buffer_pictures()};
    if (run_settings.checks && run_settings.counters) seen.activity = activity();
    return seen;
}

}  // namespace clinic::checks
