// Where allocations lie. Each has a slot of address space far larger than itself, so an address tells which
// allocation a pointer came from even when its index is wild. Only the pages in use are mapped.
#pragma once

#include <array>
#include <bit>

#include "clinic/device/allocation.hpp"

namespace clinic::device {

using abi::kArenaBegin;
using abi::kArenaBytes;
inline constexpr unsigned kRegionShift = 34;                              ///< A region has 2 to this power of bytes.
inline constexpr std::size_t kRegionCount = kArenaBytes >> kRegionShift;  ///< How many the arena holds.

// The stacks of device threads follow the arena.
inline constexpr Address kStacksBegin = kArenaBegin + kArenaBytes;  ///< The first byte of the stacks.
inline constexpr unsigned kStackShift = 20;                         ///< A stack has 2 to this power of bytes.
inline constexpr std::size_t kMostStacks = 24576;  ///< Each takes two of the 65530 mappings that Linux allows.

/// A stretch of the arena, divided into slots of one size.
struct Region {
    unsigned slot_shift = 0;       ///< A slot has 2 to this power of bytes.
    std::size_t used = 0;          ///< How many slots have been handed out.
    Allocation** slots = nullptr;  ///< The allocation in each slot.
};

inline std::array<Region, kRegionCount> regions;  ///< In order of address.

/// Whether the address belongs to the device's memory, allocated or not.
inline bool is_in_arena(Address address) { return address - kArenaBegin < kArenaBytes; }
/// Whether the address lies on some device thread's stack.
inline bool is_on_device_stack(Address address) {
    constexpr unsigned kAllStacksShift = std::bit_width(kMostStacks << kStackShift);
    return address >> kAllStacksShift == kStacksBegin >> kAllStacksShift;
}

/// The allocation, live or freed, whose slot holds this address of the arena.
inline Allocation* slot_owner(Address address) {
    const Region& region = regions[(address - kArenaBegin) >> kRegionShift];
    const std::size_t index = (address & ((Address{1} << kRegionShift) - 1)) >> region.slot_shift;
    return index < region.used ? region.slots[index] : nullptr;
}

/// Gives a record whose `begin` has `size` mapped bytes, or null when the system has no room.
Allocation* claim_slot(Space space, std::size_t size);
/// Gives an allocation's address space back.
void release_slot(Allocation& allocation);

/// Maps a stray access's page, since the access cannot be cancelled. False when it lies so far from its allocation
/// that a GPU would fault.
bool make_touchable(Address address, std::size_t bytes);

}  // namespace clinic::device
