#include "memory/shadows.hpp"

#include "clinic/device/events.hpp"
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
    shadow.labels.clear();
    shadow.awaited_copies.clear();
    shadow.owner = allocation.owner;
    shadow.arrivals.clear();
    shadow.got_unset_host_memory = shadow.was_searched = false;
    shadow.arrival_count = shadow.unwritten_source = shadow.first_writer = 0;
}

}  // namespace

Shadow::~Shadow() { drop_cells(*this); }

void keep_shadows(device::Events& events) {
    events.renewed.connect([](device::Allocation& allocation) { renew_shadow(allocation, false); });
    events.allocated.connect([](device::Allocation& allocation) {
        renew_shadow(allocation, !device::is_in_arena(allocation.begin) || allocation.space == Space::Pinned);
        shadow_of(allocation).seen_as = nullptr;
        shadow_of(allocation).written_parts = {};
    });
    events.freed.connect([](device::Allocation& allocation) { shadow_of(allocation).close_fast_path(); });
    events.accessed.connect([](device::Allocation& allocation, const Access& access) {
        if (access.site != nullptr && access.site->variable != nullptr && access.base == allocation.begin)
            shadow_of(allocation).seen_as = access.site;
    });
}

}  // namespace clinic::checks
