// The path that every load and store of the user's program takes. The common case is settled inline, and anything
// else goes to check_device_access or check_host_access, which call the checks one by one.
#pragma once

#include <array>
#include <bit>
#include <utility>

#include "clinic/checks/shadow.hpp"
#include "clinic/device/arena.hpp"
#include "clinic/device/scheduling.hpp"

namespace clinic::checks {

struct Access {
    Address address = 0;
    std::size_t size = 0;
    AccessKind kind = AccessKind::Read;
    Address pc = 0;
    bool is_aggregate = false;  ///< A whole structure, which is only being copied.
    bool is_volatile = false;
    bool is_loosely_aligned = false;  ///< Its type is less aligned than it is large.
};

/// An instruction of the user's program that touches memory.
struct Site {
    Shadow* shadow = nullptr;  ///< Of the memory that it touched last.
    std::uint16_t number = 0;
    bool is_in_library = false;
};

struct AccessPath {
    bool is_on = false;
    // Calls are at least four bytes apart, so a return address indexes the sites.
    Address code_begin = 0;
    std::size_t quick_code_bytes = 0;  ///< 0 while some check must see every access.
    Site* sites = nullptr;

    unsigned reads_until_poll = 1;
    bool has_unsettled_writes = false;
    bool* follows_fence = nullptr;  ///< Whether the running thread has written nothing since a fence.
    Address latest_write = 0;
    Address latest_write_pc = 0;
};

inline AccessPath path;

/// Counts the watched objects that may lie in each stretch of host memory.
inline constexpr unsigned kWatchShift = 8;
inline std::array<std::uint8_t, std::size_t{1} << 20> host_watches;

void check_device_access(const Access& access);
void check_host_access(const Access& access);
void check_volatile_access(Access access, Address frame);
/// Now and then a plain read is treated as a poll, so that a thread that spins on one lets the others run.
void poll_now_and_then(Address address, std::size_t size, Address frame);
void settle_writes();

inline bool is_watched_on_host(Address address) {
    if (device::is_in_arena(address)) [[unlikely]]
        return true;
    return host_watches[(address >> kWatchShift) % host_watches.size()] != 0;
}

/// `frame` is the hook's own frame, so anything above it on the same stack belongs to a running function.
inline bool is_live_local(Address address, Address frame) {
    return (address ^ frame) >> device::kStackShift == 0 && address > frame;
}

template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] inline bool take_short_path(Address address, Address pc) {
    if (pc - path.code_begin >= path.quick_code_bytes) return false;
    const Site& site = path.sites[(pc - path.code_begin) / 4];
    Shadow* shadow = site.shadow;
    if (shadow == nullptr) return false;
    const std::size_t offset = address - shadow->begin;
    // Rotating, where a shift would do, turns a misaligned offset into a huge index.
    constexpr int kShift = std::countr_zero(Size);
    const std::size_t index = std::rotr(offset, kShift);
    if (index >= shadow->quick_cells[kShift]) return false;
    if (const std::uint64_t unwritten = shadow->unwritten.count() != 0 ? shadow->unwritten.bits_at<Size>(offset) : 0) {
        if (Kind != AccessKind::Write || unwritten != (std::uint64_t{1} << Size) - 1) return false;
        shadow->unwritten.clear_all_set_at<Size>(offset);
        shadow->first_writer = site.number;
    }
    return shadow->cells == nullptr ||
           record_at_a_glance<Kind>(shadow->cell(index), site.number, *shadow->stale_before);
}

/// A helper function's one load may serve several arrays in turn. True when the site now points at another.
inline bool retarget_site(Address address, Address pc) {
    if (pc - path.code_begin >= path.quick_code_bytes || !device::is_in_arena(address)) return false;
    Site& site = path.sites[(pc - path.code_begin) / 4];
    const device::Allocation* owner = device::slot_owner(address);
    if (site.shadow == nullptr || owner == nullptr || !owner->live) return false;
    // Those two have rules that only the long path knows.
    if (owner->space == device::Space::Local || owner->space == device::Space::Constant) return false;
    return std::exchange(site.shadow, &shadow_of(*owner)) != &shadow_of(*owner);
}

inline void note_write(Address address, Address pc) {
    if (path.has_unsettled_writes) settle_writes();
    path.latest_write = address;
    path.latest_write_pc = pc;
}

inline void note_visible_write() {
    ++device::visible_changes;
    *path.follows_fence = false;
}

// The short path makes no call that returns to it, so it has next to no registers to save.

template <std::size_t Size, AccessKind Kind>
[[gnu::noinline]] void on_watched_host_access(Address address, Address pc) {
    check_host_access({address, Size, Kind, pc, (Size > sizeof(std::uint64_t))});
}

template <std::size_t Size, AccessKind Kind>
[[gnu::noinline]] void on_unusual_device_access(Address address, Address pc) {
    const Address frame = device::address_of(__builtin_frame_address(0));
    if (Kind == AccessKind::Read && path.reads_until_poll == 0) poll_now_and_then(address, Size, frame);
    if (Kind == AccessKind::Write && path.has_unsettled_writes) settle_writes();
    if (is_live_local(address, device::address_of(__builtin_dwarf_cfa()) - 1)) return;
    if (retarget_site(address, pc) && take_short_path<Size, Kind>(address, pc)) return;
    check_device_access({address, Size, Kind, pc, (Size > sizeof(std::uint64_t))});
}

template <std::size_t Size, AccessKind Kind>
[[gnu::noinline]] void on_device_access(Address address, Address pc) {
    const Address frame = device::address_of(__builtin_dwarf_cfa()) - 1;
    if (!path.is_on) [[unlikely]]
        return;
    const bool is_local = is_live_local(address, frame);
    if constexpr (Kind == AccessKind::Write) {
        path.latest_write = address;
        path.latest_write_pc = pc;
        if (!is_local) [[likely]]
            note_visible_write();
        if (path.has_unsettled_writes) [[unlikely]]
            return on_unusual_device_access<Size, Kind>(address, pc);
    }
    if (is_local) [[unlikely]]
        return;
    const bool is_due_to_poll = Kind == AccessKind::Read && --path.reads_until_poll == 0;
    if (is_due_to_poll || !take_short_path<Size, Kind>(address, pc)) [[unlikely]] {
        return on_unusual_device_access<Size, Kind>(address, pc);
    }
}

template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] inline void on_access(Address address, Address pc) {
    // The stack tells the side with no load from memory.
    if (device::is_on_device_stack(device::address_of(__builtin_dwarf_cfa())))
        return on_device_access<Size, Kind>(address, pc);
    if (is_watched_on_host(address)) [[unlikely]]
        return on_watched_host_access<Size, Kind>(address, pc);
}

/// An access of any other size: a whole structure, or a scalar that may be unaligned.
void on_range_access(const Access& access, Address frame);

}  // namespace clinic::checks
