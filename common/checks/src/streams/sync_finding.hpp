#pragma once

#include "clinic/checks/shadow.hpp"
#include "clinic/device/work.hpp"
#include "findings.hpp"

namespace clinic::checks {

/// One side of a missing wait.
struct Party {
    std::shared_ptr<device::Work> work;  ///< Null for the host.
    std::uint64_t host_time = 0;         ///< The host made its access when the work before this serial was queued.
    std::uint16_t site = 0;
    AccessKind kind = AccessKind::Read;
};

void report_missing_sync(Findings& findings, const device::Allocation& allocation, Address address, const Party& one,
                         const Party& other);
}  // namespace clinic::checks
