#pragma once

#include "clinic/checks/shadow.hpp"
#include "clinic/device/host_threads.hpp"
#include "clinic/device/work.hpp"
#include "findings.hpp"

namespace clinic::checks {

/// One side of a missing wait.
struct Party {
    std::shared_ptr<const device::Work> work;  ///< Null for the host.
    std::uint64_t host_time = 0;  ///< The host made its access when the work before this serial was queued.
    std::uint16_t site = 0;
    AccessKind kind = AccessKind::Read;

    /// Whether this earlier access and the one that is being made now could overlap.
    bool is_concurrent_with(const Party& now) const {
        if (!now.work) return work && !work->is_before(device::known_to_host());
        return work ? !work->is_before(now.work->clock) : now.work->serial < host_time;
    }
};

/// Words that take the place of the usual ones.
struct SyncWording {
    report::Severity severity = report::Severity::Error;
    const char* cause = nullptr;
    const char* on_gpu =
        "On a GPU this raises no error. The result depends on timing, and short work often finishes in time.";
};

void report_missing_sync(Findings& findings, const device::Allocation& allocation, Address address, const Party& one,
                         const Party& other, const SyncWording& wording = {});

}  // namespace clinic::checks
