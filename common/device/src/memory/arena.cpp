#include "clinic/device/arena.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <unordered_set>

#include "limits.hpp"

namespace clinic::device {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr unsigned kSharedSlotShift = 26;
constexpr std::size_t kMostWholeRegions = kRegionCount * 3 / 4;
constexpr std::size_t kMostSlotsPerRegion = 65536;
/// Slots this small are mapped a chunk at a time, and stay mapped.
constexpr unsigned kLargestChunkedShift = 16;
constexpr std::size_t kChunkBytes = std::size_t{1} << 20;
/// A freed slot rests while this many others are freed, so that a stale pointer is recognised.
constexpr std::size_t kRestingSlots = 256;
constexpr std::size_t kMostStrayPages = 8192;

struct SlotClass {
    Region* filling = nullptr;
    std::deque<Allocation*> freed;
};

std::array<SlotClass, kRegionShift + 1> slot_classes;
std::size_t regions_taken = 0;
std::unordered_set<Address> stray_pages;
const auto page_bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));

bool map_pages(Address begin, std::size_t bytes, int placement) {
    return mmap(pointer_to(begin), bytes, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0) == pointer_to(begin);
}

unsigned slot_shift_for(Space space, std::size_t size) {
    if (space == Space::Shared) return kSharedSlotShift;
    const bool numerous = space == Space::Local || space == Space::Heap;
    if (!numerous && (regions_taken < kMostWholeRegions || !slot_classes[kRegionShift].freed.empty())) {
        return kRegionShift;
    }
    const std::size_t smallest = space == Space::Heap ? 512 : 4096;
    return std::min<unsigned>(std::bit_width(std::max(4 * size, smallest) - 1), kRegionShift);
}

/// The record's `begin` is left at the start of its slot.
Allocation* new_slot(unsigned shift) {
    const std::size_t capacity = std::min(std::size_t{1} << (kRegionShift - shift), kMostSlotsPerRegion);
    Region*& region = slot_classes[shift].filling;
    if (region == nullptr || region->used == capacity) {
        if (regions_taken == kRegionCount) return nullptr;
        region = &regions[regions_taken++];
        *region = {shift, 0, new Allocation*[capacity]};
    }
    const auto region_number = static_cast<Address>(region - regions.data());
    const Address slot = kArenaBegin + (region_number << kRegionShift) + (region->used << shift);
    if (shift <= kLargestChunkedShift && slot % kChunkBytes == 0 && !map_pages(slot, kChunkBytes, MAP_FIXED)) {
        return nullptr;
    }
    return region->slots[region->used++] = new Allocation{.begin = slot};
}

std::pair<Address, std::size_t> pages_of(Address begin, std::size_t size) {
    const Address first = begin / page_bytes * page_bytes;
    return {first, round_up(begin + std::max<std::size_t>(size, 1), page_bytes) - first};
}

unsigned slot_shift_at(Address address) { return regions[(address - kArenaBegin) >> kRegionShift].slot_shift; }

}  // namespace

Allocation* claim_slot(Space space, std::size_t size) {
    if (size > (std::size_t{1} << kRegionShift) - 4 * kHugePage) return nullptr;
    const unsigned shift = slot_shift_for(space, size);
    std::deque<Allocation*>& freed = slot_classes[shift].freed;
    const bool reuses = freed.size() > kRestingSlots || (!freed.empty() && regions_taken >= kMostWholeRegions);
    Allocation* record = reuses ? freed.front() : new_slot(shift);
    if (record == nullptr) return nullptr;
    if (reuses) freed.pop_front();

    const std::size_t slot_bytes = std::size_t{1} << shift;
    const std::size_t alignment = std::min(slot_bytes / 4, kHugePage);
    Address begin = (record->begin >> shift << shift) + (slot_bytes - size) / 2 / alignment * alignment;
    // Arrays that all started at the same offset in a page would fight over the same lines of the CPU's cache.
    if (shift == kRegionShift) begin += (begin >> kRegionShift) % 8 * 9 * kPitchAlignment;
    // An unsigned index that wraps below zero moves by whole slots, and must not land in the array there.
    if (shift == kRegionShift && size < slot_bytes / 2) begin += (begin >> kRegionShift) % 15 * (slot_bytes / 64);
    // Inline PTX knows a shared array by the low 32 bits of its address, so those must differ.
    if (space == Space::Shared) begin += (begin >> 32) % 23 * (kHugePage / 2);
    *record = Allocation{.begin = begin, .size = size, .attachment = std::move(record->attachment), .space = space};

    if (shift > kLargestChunkedShift) {
        const auto [first, bytes] = pages_of(begin, size);
        if (!map_pages(first, bytes, MAP_FIXED)) {
            freed.push_back(record);
            return nullptr;
        }
        if (bytes >= kHugePage) madvise(pointer_to(first), bytes, MADV_HUGEPAGE);
    }
    return record;
}

void release_slot(Allocation& allocation) {
    const unsigned shift = slot_shift_at(allocation.begin);
    if (shift > kLargestChunkedShift) {
        const auto [first, bytes] = pages_of(allocation.begin, allocation.size);
        munmap(pointer_to(first), bytes);
        std::erase_if(stray_pages, [&, begin = first, size = bytes](Address page) { return page - begin < size; });
    }
    slot_classes[shift].freed.push_back(&allocation);
}

bool make_touchable(Address address, std::size_t bytes) {
    const Allocation* owner = slot_owner(address);
    if (owner == nullptr || address + kHugePage < owner->begin || address + bytes > owner->end() + kHugePage) {
        return false;
    }
    for (Address page = address / page_bytes * page_bytes; page < address + bytes; page += page_bytes) {
        if (stray_pages.contains(page)) continue;
        if (stray_pages.size() == kMostStrayPages) return false;
        const bool is_mapped = msync(pointer_to(page), page_bytes, MS_ASYNC) == 0;
        if (!is_mapped && !map_pages(page, page_bytes, MAP_FIXED)) return false;
        stray_pages.insert(page);
    }
    return true;
}

}  // namespace clinic::device
