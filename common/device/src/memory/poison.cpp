#include "memory/poison.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>

#include "clinic/device/access.hpp"

namespace clinic::device {
namespace {

// A byte of shadow memory says how many bytes at the end of a granule are poisoned. The table has two levels, so that
// only the parts in use take memory.
constexpr std::size_t kGranule = 8;
constexpr unsigned kLeafShift = 28;
constexpr std::size_t kLeafBytes = (std::size_t{1} << kLeafShift) / kGranule;
constexpr unsigned kAddressBits = 48;

std::array<std::atomic<std::uint8_t*>, std::size_t{1} << (kAddressBits - kLeafShift)> leaves;

std::atomic<std::uint8_t*>& leaf_of(Address address) { return leaves[(address >> kLeafShift) % leaves.size()]; }

std::uint8_t* shadow_byte(Address address) {
    std::uint8_t* leaf = leaf_of(address).load(std::memory_order_acquire);
    return leaf != nullptr ? leaf + address / kGranule % kLeafBytes : nullptr;
}

void add_leaf(Address address) {
    // A mapping that is marked as a stack does not count towards the limit on the program's data.
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_GROWSDOWN;
    void* leaf = mmap(nullptr, kLeafBytes, PROT_READ | PROT_WRITE, kFlags, -1, 0);
    if (leaf == MAP_FAILED) __clinic_unsupported("more memory than this machine can give the check of the host's heap");
    leaf_of(address).store(static_cast<std::uint8_t*>(leaf), std::memory_order_release);
}

}  // namespace

void poison(Address begin, std::size_t size) {
    for (Address at = begin; at < begin + size; at = (at / kGranule + 1) * kGranule) {
        if (shadow_byte(at) == nullptr) add_leaf(at);
        *shadow_byte(at) = kGranule - at % kGranule;
        host_watch_of(at) |= kNearPoison;
    }
}

void unpoison(Address begin, std::size_t size) {
    for (Address at = begin; at < begin + size; at = (at / kGranule + 1) * kGranule) {
        if (std::uint8_t* byte = shadow_byte(at)) *byte = 0;
    }
}

Address first_poisoned(Address begin, std::size_t size) {
    constexpr std::size_t kStretch = std::size_t{1} << abi::kWatchShift;
    // A size that is wildly wrong reaches its red zone long before this.
    const Address end = begin + std::min(size, std::size_t{1} << 36);
    for (Address at = begin; at < end;) {
        const bool is_near = (host_watch_of(at) & kNearPoison) != 0;
        const Address next = is_near ? (at / kGranule + 1) * kGranule : (at / kStretch + 1) * kStretch;
        const std::uint8_t* byte = is_near ? shadow_byte(at) : nullptr;
        if (byte != nullptr && *byte != 0 && next - *byte < end) return std::max(at, next - *byte);
        at = next;
    }
    return 0;
}

}  // namespace clinic::device
