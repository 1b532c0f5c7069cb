/// @file
/// The fast path, which settles nearly every access of a kernel without an event. Each site remembers the shadow memory
/// that it used last. An access to the same buffer that is in bounds, is written and plainly races with nothing only
/// leaves its record. Every other access goes to the device, which announces it to the checks.
#pragma once

#include <bit>

#include "clinic/checks/shadow.hpp"

namespace clinic::device {
struct Events;
}

namespace clinic::checks {

/// What the hooks look at besides their site.
struct FastPath {
    bool is_on = false;                 ///< False with the checks off, when plain accesses are let through unseen.
    bool has_unsettled_writes = false;  ///< The race check must see the next write.
    bool has_used_atomics = false;      ///< Then it must also see the atomics that only count.
    unsigned reads_until_poll = 1;      ///< Now and then a plain read is taken for a poll.
};

/// The one state of the fast path, which is linked into the user's program.
extern FastPath fast_path __asm__("__clinic_fast_path");

/// Turns the fast path on.
void start_fast_path(device::Events& events);
/// Lets the site's next access try the fast path. The checks have just seen this one.
void open_fast_path(abi::Site& site, const device::Allocation& allocation, const Access& access);
/// A helper function's one load may serve several arrays in turn. True when the site now points at another.
bool retarget(abi::Site& site, Address address, Address base);
/// A check that needs to see every access asks, and takes its request back with -1.
void request_every_access(int requests);

/// The site's buffer, if the access lies in one of its cells that are open to the fast path.
template <std::size_t Size>
[[gnu::always_inline]] inline Shadow* find_cell(const abi::Site& site, Address address, std::size_t& index) {
    auto* shadow = static_cast<Shadow*>(site.cache);
    if (shadow == nullptr) [[unlikely]]
        return nullptr;
    // Rotating, where a shift would do, turns a misaligned offset into a huge index.
    constexpr int kShift = std::countr_zero(Size);
    index = std::rotr(address - shadow->begin, kShift);
    return index < shadow->quick_cells[kShift] ? shadow : nullptr;
}

/// For a cell that `find_cell` has refused: whether it lies in a buffer that the kernel only reads.
template <std::size_t Size>
[[gnu::always_inline]] inline bool is_read_only(const abi::Site& site, std::size_t index) {
    return site.cache != nullptr && index < static_cast<Shadow*>(site.cache)->read_only_cells[std::countr_zero(Size)];
}

/// The commonest cases alone, in as few instructions as will do.
template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] inline bool try_plainly(const abi::Site& site, Address address) {
    std::size_t index = 0;
    const Shadow* shadow = find_cell<Size>(site, address, index);
    if (Kind == AccessKind::Read && shadow == nullptr) return is_read_only<Size>(site, index);
    return shadow != nullptr && shadow->unwritten.count() == 0 && shadow->cells != nullptr &&
           record_plainly<Kind>(shadow->cells[index], site.number, *shadow->stale_before);
}

/// All that the fast path can settle. False when the access needs the checks.
template <std::size_t Size, AccessKind Kind>
[[gnu::always_inline]] inline bool try_fast_path(const abi::Site& site, Address address) {
    std::size_t index = 0;
    Shadow* shadow = find_cell<Size>(site, address, index);
    if (shadow == nullptr) return Kind == AccessKind::Read && is_read_only<Size>(site, index);
    if (shadow->owner != nullptr && (shadow->owner != device::running_thread || Kind == AccessKind::Atomic))
        return false;
    if (const std::uint64_t unwritten =
            shadow->unwritten.count() != 0 ? shadow->unwritten.bits_at<Size>(index * Size) : 0) {
        if (Kind != AccessKind::Write || unwritten != (std::uint64_t{1} << Size) - 1 || !shadow->awaited_copies.empty())
            return false;
        shadow->unwritten.clear_all_set_at<Size>(index * Size);
        shadow->first_writer = static_cast<std::uint16_t>(site.number);
    }
    return shadow->cells == nullptr || record_quickly<Kind>(shadow->cell(index), site.number, *shadow->stale_before);
}

}  // namespace clinic::checks
