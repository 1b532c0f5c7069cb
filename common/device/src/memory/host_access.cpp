// The host's own loads, stores and copies.
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "memory/kernel_access.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

/// A host that reads one address again and again is waiting for the device to change it.
bool is_host_polling(const Access& access) {
    constexpr unsigned kVolatilePollsBeforeWait = 64;
    constexpr unsigned kPlainPollsBeforeWait = 1'000'000;
    static std::pair<Address, std::uint64_t> polled;
    static unsigned polls = 0;
    const std::pair now{access.address, next_work_serial()};
    polls = std::exchange(polled, now) == now && !access.changes() ? polls + 1 : 0;
    return polls >= (access.is_volatile ? kVolatilePollsBeforeWait : kPlainPollsBeforeWait);
}

/// Announces the access or its fault, and gives the allocation if there was none.
Allocation* admit_on_host(const Access& access) {
    Allocation* allocation = find_allocation(access.address);
    if (allocation == nullptr) return nullptr;
    if (!allocation->host_may_touch()) {
        events.faulted({FaultKind::HostOnDevice, access, allocation});
        if (is_in_arena(access.address)) make_touchable(access.address, access.size);
        return nullptr;
    }
    if (allocation->space == Space::Registered && !allocation->contains(access.address, access.size)) return nullptr;
    if (is_stray(allocation, access)) return nullptr;
    if (has_pending_work && running_work() == nullptr && is_host_polling(access)) wait_for_all_work();
    if (has_unawaited_work && !has_pending_work) settle_work();
    events.accessed(*allocation, access);
    return allocation;
}

}  // namespace

decltype(host_watches) host_watches;

void access_on_host(const Access& access) {
    if (!options.follows_accesses || access.size == 0) return;
    const std::lock_guard lock(device_mutex());
    if (admit_on_host(access) == nullptr) events.host_memory_accessed(access);
}

void copy_on_host(Address to, Address from, std::size_t size, Address pc) {
    check_host_heap(from, size, false, pc);
    check_host_heap(to, size, true, pc);
    if (!options.follows_accesses || size == 0 || !(is_watched_on_host(to, size) || is_watched_on_host(from, size)))
        return;
    const std::lock_guard lock(device_mutex());
    Allocation* source = admit_on_host({.address = from, .size = size, .pc = pc, .is_copy = true});
    Allocation* target =
        admit_on_host({.address = to, .size = size, .kind = AccessKind::Write, .pc = pc, .is_copy = true});
    if (to != 0 && (target != nullptr || !is_in_arena(to))) events.bytes_copied({target, to}, {source, from}, size);
}

void write_to_file(Address from, std::size_t size, Address pc) {
    check_host_heap(from, size, false, pc);
    if (!options.follows_accesses || size == 0 || !is_watched_on_host(from, size)) return;
    const std::lock_guard lock(device_mutex());
    const Access access{.address = from, .size = size, .pc = pc, .is_copy = true};
    Allocation* source = admit_on_host(access);
    if (source != nullptr || !is_in_arena(from)) events.written_to_file({source, from}, access);
}

bool is_watched_on_host(Address begin, std::size_t size) {
    if (begin == 0) return false;
    const std::size_t stretches = std::min(size >> abi::kWatchShift, host_watches.size());
    for (std::size_t index = 0; index <= stretches; ++index) {
        if (is_watched_on_host(begin + (index << abi::kWatchShift))) return true;
    }
    return is_watched_on_host(begin + size - 1);
}

void watch_on_host(Address begin, std::size_t size, int change) {
    constexpr std::uint8_t kSaturated = kNearPoison - 1;
    for (Address stretch = begin >> abi::kWatchShift; stretch <= (begin + size) >> abi::kWatchShift; ++stretch) {
        std::uint8_t& watches = host_watches[stretch % host_watches.size()];
        if ((watches & kSaturated) != kSaturated) watches += change;
    }
}

}  // namespace clinic::device
