// Where the user's loads and stores reach the checks. short_path.hpp settles the common ones before they get here.
#pragma once

#include <array>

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
    Address code_begin = 0;
    std::size_t quick_code_bytes = 0;  ///< 0 while some check must see every access.
    void** site_table = nullptr;       ///< A word for each byte of code. Calls are far enough apart for a site each.

    Site& site(Address pc) const { return *reinterpret_cast<Site*>(site_table + (pc - code_begin)); }

    unsigned reads_until_poll = 1;
    bool has_unsettled_writes = false;
    bool* follows_fence = nullptr;  ///< Whether the running thread has written nothing since a fence.
    Address latest_write = 0;
    Address latest_write_pc = 0;
};

/// A program holds its own copy of the short path. This name stops it from starting with another version's runtime.
extern AccessPath path __asm__("__clinic_access_path_" CLINIC_VERSION);

/// Counts the watched objects that may lie in each stretch of host memory.
inline constexpr unsigned kWatchShift = 8;
extern std::array<std::uint8_t, std::size_t{1} << 20> host_watches;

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

inline void note_write(Address address, Address pc) {
    if (path.has_unsettled_writes) settle_writes();
    path.latest_write = address;
    path.latest_write_pc = pc;
}

inline void note_visible_write() {
    ++device::visible_changes;
    *path.follows_fence = false;
}

/// An access of any other size: a whole structure, or a scalar that may be unaligned.
void on_range_access(const Access& access, Address frame);

}  // namespace clinic::checks
