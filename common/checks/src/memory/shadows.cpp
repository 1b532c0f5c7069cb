#include "memory/shadows.hpp"

#include "clinic/device/events.hpp"
#include "program/host_objects.hpp"
#include "races/cells.hpp"

namespace clinic::checks {
namespace {

using device::Space;

void renew_shadow(device::Allocation& allocation, bool has_values) {
    if (!allocation.attachment) allocation.attachment = std::make_unique<Shadow>();
    Shadow& shadow = shadow_of(allocation);
    if (shadow.unwritten.size() != allocation.size || shadow.begin != allocation.begin) drop_cells(shadow);
    shadow.begin = allocation.begin;
    shadow.stale_before = allocation.space == Space::Shared ? &moment.phase_start : &moment.launch_start;
    shadow.unwritten.reset(allocation.size, !has_values);
    shadow.arrivals.clear();
    shadow.arrival_count = shadow.unwritten_source = shadow.first_writer = 0;
}

}  // namespace

Shadow::~Shadow() { drop_cells(*this); }

void start_shadows() {
    device::events.renewed.connect(renew_shadow);
    device::events.allocated.connect([](device::Allocation& allocation) {
        const bool is_outside = !device::is_in_arena(allocation.begin);
        renew_shadow(allocation, is_outside || allocation.space == Space::Pinned);
        if (is_outside) watch_on_host(allocation.begin, allocation.size, 1);
    });
    device::events.freed.connect([](device::Allocation& allocation) {
        shadow_of(allocation).close_short_path();
        if (allocation.space != Space::Local) drop_cells(shadow_of(allocation));
        if (!device::is_in_arena(allocation.begin)) watch_on_host(allocation.begin, allocation.size, -1);
    });
}

}  // namespace clinic::checks
