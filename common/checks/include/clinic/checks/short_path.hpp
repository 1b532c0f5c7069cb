// The path that every load and store of the user's program takes. It makes no call that returns to it, so it has no
// registers to save and no frame that a finding could name.
#pragma once

#include <bit>

#include "clinic/checks/access.hpp"

namespace clinic::checks {

// These two lead to the long path, where the checks are called one by one.
template <std::size_t Size, AccessKind Kind>
void on_watched_host_access(Address address, Address pc);
template <std::size_t Size, AccessKind Kind>
void on_unusual_device_access(Address address, Address pc);

/// Whether the instruction touches the same buffer as the last time, and the buffer is open to the short path.
template <std::size_t Size>
[[gnu::always_inline]] inline bool find_cell(Address address, Address pc, const Site*& site, std::size_t& index) {
    if (pc - path.code_begin >= path.quick_code_bytes) [[unlikely]]
        return false;
    site = &path.site(pc);
    if (site->shadow == nullptr) [[unlikely]]
        return false;
    // Rotating, where a shift would do, turns a misaligned offset into a huge index.
    constexpr int kShift = std::countr_zero(Size);
    index = std::rotr(address - site->shadow->begin, kShift);
    return index < site->shadow->quick_cells[kShift];
}

template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] inline bool check_at_a_glance(const Site& site, std::size_t index) {
    Shadow& shadow = *site.shadow;
    if (const std::uint64_t unwritten =
            shadow.unwritten.count() != 0 ? shadow.unwritten.bits_at<Size>(index * Size) : 0) {
        if (Kind != AccessKind::Write || unwritten != (std::uint64_t{1} << Size) - 1) return false;
        shadow.unwritten.clear_all_set_at<Size>(index * Size);
        shadow.first_writer = site.number;
    }
    return shadow.cells == nullptr || record_at_a_glance<Kind>(shadow.cell(index), site.number, *shadow.stale_before);
}

template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] inline bool take_short_path(Address address, Address pc) {
    const Site* site = nullptr;
    std::size_t index = 0;
    return find_cell<Size>(address, pc, site, index) && check_at_a_glance<Size, Kind>(*site, index);
}

/// A local variable, most often.
template <std::size_t Size, AccessKind Kind>
[[gnu::noinline]] static void on_access_without_cell(Address address, Address pc) {
    if (!path.is_on) return;
    const bool is_local = is_live_local(address, device::address_of(__builtin_dwarf_cfa()) - 1);
    if constexpr (Kind == AccessKind::Write) {
        path.latest_write = address;
        path.latest_write_pc = pc;
        if (!is_local) note_visible_write();
    } else if (!is_local) {
        --path.reads_until_poll;
    }
    if (!is_local || (Kind == AccessKind::Write && path.has_unsettled_writes))
        return on_unusual_device_access<Size, Kind>(address, pc);
}

template <std::size_t Size, AccessKind Kind>
[[gnu::noinline]] static void on_access_to_cell(Address address, Address pc, const Site& site, std::size_t index) {
    if (!check_at_a_glance<Size, Kind>(site, index)) return on_unusual_device_access<Size, Kind>(address, pc);
}

template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] static inline void on_device_access(Address address, Address pc) {
    const Site* site = nullptr;
    std::size_t index = 0;
    if (!find_cell<Size>(address, pc, site, index)) [[unlikely]]
        return on_access_without_cell<Size, Kind>(address, pc);
    if constexpr (Kind == AccessKind::Write) {
        path.latest_write = address;
        path.latest_write_pc = pc;
        note_visible_write();
    }
    if (Kind == AccessKind::Write ? path.has_unsettled_writes : --path.reads_until_poll == 0) [[unlikely]]
        return on_unusual_device_access<Size, Kind>(address, pc);
    const Shadow& shadow = *site->shadow;
    if (shadow.unwritten.count() != 0 || shadow.cells == nullptr ||
        !record_plainly<Kind>(shadow.cells[index], site->number, *shadow.stale_before)) [[unlikely]]
        return on_access_to_cell<Size, Kind>(address, pc, *site, index);
}

template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] static inline void on_access(Address address, Address pc) {
    // The stack tells the side with no load from memory.
    if (device::is_on_device_stack(device::address_of(__builtin_dwarf_cfa())))
        return on_device_access<Size, Kind>(address, pc);
    if (is_watched_on_host(address)) [[unlikely]]
        return on_watched_host_access<Size, Kind>(address, pc);
}

}  // namespace clinic::checks
