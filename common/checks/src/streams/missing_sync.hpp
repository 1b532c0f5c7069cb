#pragma once

#include "clinic/checks/access.hpp"
#include "clinic/device/work.hpp"
#include "clinic/report/place.hpp"

namespace clinic::checks {

void start_missing_sync_check();

/// The stream's work that is being carried out, or null while the host runs.
const device::Work* running_work();
/// Who makes an access now: the kernel, the host, or a runtime call whose turn in its stream has come.
std::string actor_now();
report::Place place_of_access(std::uint16_t site);

/// An access of the running work. The site is 0 when no line of the user's makes it.
void check_concurrent_work(const device::Allocation& allocation, const Access& access, std::uint16_t site);
void check_concurrent_host_access(const device::Allocation& allocation, const Access& access);

}  // namespace clinic::checks
