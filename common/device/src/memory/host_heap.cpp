#include "clinic/device/host_heap.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "limits.hpp"
#include "memory/poison.hpp"

extern "C" void __libc_free(void* memory);  // NOLINT(bugprone-reserved-identifier): glibc chose the name.

namespace clinic::device {
namespace {

/// The C library's own word before each block serves as the red zone on that side.
constexpr std::size_t kHeaderBytes = 8;
/// Of a larger freed block only this much of each end is poisoned, and its pages go back to the system.
constexpr std::size_t kPoisonedEnd = std::size_t{256} << 10;
constexpr std::size_t kQuarantineBytes = std::size_t{4} << 20;

struct Heap {
    std::map<Address, HostBlock> blocks;
    std::deque<Address> quarantine;
    std::size_t quarantined_bytes = 0;
};

// Every free in the process comes here, even the map's own, and even after static objects have been destroyed.
Heap* host_heap = nullptr;
std::mutex host_heap_mutex;
constinit thread_local bool is_using_host_heap __attribute__((tls_model("initial-exec"))) = false;

template <class Use>
void use_host_heap(Use use) {
    if (is_using_host_heap) return;
    const std::lock_guard lock(host_heap_mutex);
    is_using_host_heap = true;
    if (host_heap == nullptr) host_heap = new Heap;
    use(*host_heap);
    is_using_host_heap = false;
}

std::size_t red_zone_bytes(std::size_t size) { return std::clamp<std::size_t>(size / 4, 32, 2048) / 8 * 8 + -size % 8; }

std::size_t quarantine_cost(const HostBlock& block) { return std::min(block.size, 2 * kPoisonedEnd) + 128; }

/// Calls `visit(begin, size)` for the parts of a freed block that are poisoned.
void for_each_end(const HostBlock& block, void (*visit)(Address, std::size_t)) {
    const std::size_t bytes = std::min(block.size, kPoisonedEnd);
    if (block.size > bytes) visit((block.begin + block.size - bytes) / 8 * 8, bytes + 8);
    visit(block.begin, bytes);
}

void quarantine_block(Heap& heap, const HostBlock& freed) {
    constexpr std::size_t kLargestPage = 65536;
    for_each_end(freed, poison);
    if (freed.size > 2 * kPoisonedEnd) {
        const Address first = round_up(freed.begin, kLargestPage);
        madvise(pointer_to(first), (freed.begin + freed.size - first) / kLargestPage * kLargestPage, MADV_DONTNEED);
    }
    heap.quarantine.push_back(freed.begin);
    heap.quarantined_bytes += quarantine_cost(freed);
    while (heap.quarantined_bytes > kQuarantineBytes) {
        const HostBlock oldest = heap.blocks.extract(heap.quarantine.front()).mapped();
        heap.quarantine.pop_front();
        heap.quarantined_bytes -= quarantine_cost(oldest);
        for_each_end(oldest, unpoison);
        unpoison(oldest.begin - kHeaderBytes, kHeaderBytes);
        unpoison(oldest.begin + oldest.size, red_zone_bytes(oldest.size));
        __libc_free(pointer_to(oldest.begin));
    }
}

/// The block that starts at `address` or nearest below it.
std::optional<HostBlock> host_block_before(Address address) {
    std::optional<HostBlock> found;
    use_host_heap([&](Heap& heap) {
        const auto after = heap.blocks.upper_bound(address);
        if (after != heap.blocks.begin()) found = std::prev(after)->second;
    });
    return found;
}

}  // namespace

std::size_t with_red_zone(std::size_t size) {
    return options.follows_accesses ? std::max(size, size + red_zone_bytes(size)) : size;
}

void* adopt_host_block(void* memory, std::size_t size, Address pc) {
    const Address begin = address_of(memory);
    if (begin == 0 || !options.follows_accesses) return memory;
    use_host_heap([&](Heap& heap) {
        heap.blocks[begin] = {begin, size, pc};
        poison(begin - kHeaderBytes, kHeaderBytes);
        poison(begin + size, red_zone_bytes(size));
    });
    return memory;
}

void free_on_host(void* memory, Address pc) {
    std::optional<HostBlock> before;
    if (host_heap != nullptr) {
        use_host_heap([&](Heap& heap) {
            const auto block = heap.blocks.find(address_of(memory));
            if (block == heap.blocks.end()) return;
            before = block->second;
            if (before->freed_at != 0) return;
            block->second.freed_at = pc;
            quarantine_block(heap, block->second);
        });
    }
    if (!before) return __libc_free(memory);
    if (before->freed_at != 0) {
        // The C library would have noticed, had we given it the block.
        std::fputs("free(): this memory has been freed already\n", stderr);
        std::abort();
    }
    if (before->size == 0 || !is_watched_on_host(before->begin, before->size)) return;
    const std::lock_guard lock(device_mutex());
    events.host_memory_freed(before->begin, before->size);
}

std::optional<HostBlock> host_block_at(Address address) {
    const std::optional<HostBlock> block = host_block_before(address);
    return block && address - block->begin < std::max<std::size_t>(block->size, 1) ? block : std::nullopt;
}

void fill_with_fresh_words(Address begin, std::size_t size) {
    // A program may ask for far more than it will touch.
    constexpr std::size_t kLargestFilled = std::size_t{64} << 20;
    constexpr std::size_t kFilledEnd = std::size_t{1} << 20;
    if (begin == 0 || !options.follows_accesses) return;
    if (size <= kLargestFilled)
        return void(std::fill_n(pointer_to<std::uint32_t>(begin), size / 4, abi::kFreshHostWord));
    fill_with_fresh_words(begin, kFilledEnd);
    fill_with_fresh_words(begin + size / 4 * 4 - kFilledEnd, kFilledEnd);
}

void check_host_heap(Address address, std::size_t size, bool writes, Address pc) {
    const Address poisoned = address == 0 || is_in_arena(address) ? 0 : first_poisoned(address, size);
    const std::optional<HostBlock> block = poisoned == 0 ? std::nullopt : host_block_before(poisoned + kHeaderBytes);
    if (!block) return;
    const std::lock_guard lock(device_mutex());
    events.host_heap_misused({address, size, writes ? AccessKind::Write : AccessKind::Read, pc}, *block);
    // A loop that has crossed half of the red zone is about to overwrite other data, ours among it.
    const Address harmless_end = block->begin + block->size + red_zone_bytes(block->size) / 2;
    if (writes && (address < block->begin || address + size > harmless_end)) std::raise(SIGSEGV);
}

}  // namespace clinic::device
