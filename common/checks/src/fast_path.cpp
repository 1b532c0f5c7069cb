#include "clinic/checks/fast_path.hpp"

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/image.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

std::vector<abi::Site*> open_sites;
int requests_for_every_access = 0;

void close_sites() {
    for (abi::Site* site : open_sites) site->cache = nullptr;
    open_sites.clear();
}

}  // namespace

FastPath fast_path;
Moment moment;

void start_fast_path(device::Events& events) {
    fast_path.is_on = true;
    // A site in a library's kernel is numbered after the launch.
    events.kernel_started.connect([](const device::Launch&) { close_sites(); });
    events.kernel_finished.connect([](const device::Launch&) { close_sites(); });
}

void open_fast_path(abi::Site& site, const device::Allocation& allocation, const Access& access) {
    Shadow& shadow = shadow_of(allocation);
    if (requests_for_every_access != 0 || allocation.pitch != 0 || shadow.used_by_host_meanwhile ||
        device::schedule != device::Schedule::Usual)
        return;
    const int shift = std::countr_zero(shadow.cell_bytes);
    // Without cells, as in local and constant memory, accesses of any size are alike.
    for (int each = 0; each < static_cast<int>(shadow.quick_cells.size()); ++each) {
        if (shadow.is_only_read) {
            shadow.read_only_cells[each] = allocation.size >> each;
        } else if (each == shift || shadow.cells == nullptr) {
            shadow.quick_cells[each] = allocation.size >> each;
        }
    }
    if (allocation.space == device::Space::Constant && access.changes()) return;
    if (site.cache == nullptr) {
        // A library's function that the user's code calls is numbered after each caller in turn.
        const device::CallStack callers =
            device::is_users_code(access.pc) ? device::CallStack() : device::CallStack::here();
        if (callers.begin() != callers.end()) return;
        site.number = site_number(access.pc);
        open_sites.push_back(&site);
    }
    site.cache = &shadow;
}

bool retarget(abi::Site& site, Address address, Address base) {
    const device::Allocation* owner =
        site.cache != nullptr && device::is_in_arena(address) ? device::slot_owner(address) : nullptr;
    if (owner == nullptr || !owner->live || owner->is_dormant || !owner->contains(base) ||
        !owner->is_reachable_from(device::running_work()->stream->device))
        return false;
    return std::exchange(site.cache, &shadow_of(*owner)) != &shadow_of(*owner);
}

void request_every_access(int requests) {
    requests_for_every_access += requests;
    close_sites();
}

}  // namespace clinic::checks
