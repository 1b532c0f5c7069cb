#include "clinic/device/memory.hpp"

#include <atomic>
#include <cstring>
#include <map>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "limits.hpp"
#include "streams/devices.hpp"

namespace clinic::device {
namespace {

std::map<std::uint64_t, Allocation*> live_by_serial;
std::map<Address, Allocation*> outside_arena;
std::array<std::size_t, kMostDevices> bytes_in_use{};

std::size_t device_bytes_of(Space space, std::size_t size) {
    const bool counts = space == Space::Global || space == Space::Array || space == Space::Managed;
    return counts ? round_up(size, kPitchAlignment) : 0;
}

void bring_to_life(Allocation& allocation) {
    allocation.live = true;
    allocation.serial = next_serial();
    live_by_serial.emplace(allocation.serial, &allocation);
    events.allocated(allocation);
}

}  // namespace

std::uint64_t next_serial() {
    static std::atomic<std::uint64_t> latest = 0;
    return ++latest;
}

Allocation* outside_allocation_before(Address address) {
    auto after = outside_arena.upper_bound(address);
    return after == outside_arena.begin() ? nullptr : (--after)->second;
}

Allocation* find_allocation(Address address) {
    if (is_in_arena(address)) return slot_owner(address);
    Allocation* before = outside_allocation_before(address);
    return before != nullptr && before->contains(address) ? before : nullptr;
}

Allocation* allocate(Space space, std::size_t size, Address result_variable, std::size_t pitch, std::size_t row_bytes) {
    const Device& device = current_device();
    if (size > options.memory_bytes ||
        bytes_in_use[device.number] + device_bytes_of(space, size) > options.memory_bytes)
        return nullptr;
    Allocation* allocation = claim_slot(space, size);
    if (allocation == nullptr) return nullptr;
    bytes_in_use[device.number] += device_bytes_of(space, size);
    allocation->device = device.number;
    if (!allocation->host_may_touch()) allocation->peers = &device.peers;
    if (space == Space::Pinned) {
        fill_with_fresh_words(allocation->begin, size);
    } else {
        std::memset(pointer_to(allocation->begin), kFreshByte, size);
    }
    allocation->pitch = pitch;
    allocation->row_bytes = row_bytes;
    allocation->result_variable = result_variable;
    allocation->made_at = CallStack::here();
    bring_to_life(*allocation);
    return allocation;
}

Allocation& adopt(Allocation description) {
    // Never deleted: listeners and queued copies may still point to it.
    auto* allocation = new Allocation(std::move(description));
    outside_arena[allocation->begin] = allocation;
    if (!allocation->is_literal) watch_on_host(allocation->begin, allocation->size, 1);
    bring_to_life(*allocation);
    return *allocation;
}

void release(Allocation& allocation, const CallStack& at) {
    allocation.live = false;
    allocation.freed_at = at;
    live_by_serial.erase(allocation.serial);
    events.freed(allocation);
    if (is_in_arena(allocation.begin)) {
        bytes_in_use[allocation.device] -= device_bytes_of(allocation.space, allocation.size);
        release_slot(allocation);
    } else {
        outside_arena.erase(allocation.begin);
        watch_on_host(allocation.begin, allocation.size, -1);
    }
}

std::vector<Allocation*> live_allocations() {
    std::vector<Allocation*> allocations;
    allocations.reserve(live_by_serial.size());
    for (const auto& entry : live_by_serial) allocations.push_back(entry.second);
    return allocations;
}

std::size_t device_bytes_in_use() { return bytes_in_use[current_device().number]; }

}  // namespace clinic::device
