#include "program/host_objects.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/image.hpp"
#include "clinic/support/symbols.hpp"

namespace clinic::checks {
namespace {

struct HeapBlock {
    std::size_t size = 0;
    Address pc = 0;
    bool is_freed = false;
};

// Every free in the process comes here, even the map's own, and even after static objects have been destroyed.
std::map<Address, HeapBlock>* heap_blocks = nullptr;
/// The latest small blocks to be freed are held back, so that nothing else can be at their addresses.
constexpr std::size_t kLargestHeldBlock = std::size_t{256} << 10;
std::array<Address, 32> held_blocks{};
std::size_t blocks_held = 0;
std::mutex heap_mutex;
constinit thread_local bool is_in_heap_map __attribute__((tls_model("initial-exec"))) = false;

template <class Use>
void use_heap_map(Use use) {
    if (is_in_heap_map) return;
    const std::lock_guard lock(heap_mutex);
    is_in_heap_map = true;
    if (heap_blocks == nullptr) heap_blocks = new std::map<Address, HeapBlock>;
    use(*heap_blocks);
    is_in_heap_map = false;
}

std::optional<std::pair<Address, HeapBlock>> heap_block_at(Address address) {
    std::optional<std::pair<Address, HeapBlock>> found;
    use_heap_map([&](auto& blocks) {
        auto after = blocks.upper_bound(address);
        if (after == blocks.begin()) return;
        --after;
        if (address - after->first < std::max<std::size_t>(after->second.size, 1)) found = *after;
    });
    return found;
}

void announce_free(Address address, std::size_t size) {
    if (size == 0 || !device::is_watched_on_host(address, size)) return;
    const std::lock_guard lock(device::device_mutex());
    device::events.host_memory_freed(address, size);
}

}  // namespace

void note_host_allocation(Address address, std::size_t size, Address pc) {
    if (address != 0) use_heap_map([&](auto& blocks) { blocks[address] = {size, pc}; });
}

void note_host_free(Address address) {
    if (heap_blocks == nullptr) return;
    std::size_t size = 0;
    use_heap_map([&](auto& blocks) {
        if (const auto block = blocks.extract(address)) size = block.mapped().size;
    });
    announce_free(address, size);
}

Address hold_back_host_block(Address address) {
    if (heap_blocks == nullptr) return address;
    Address released = address;
    bool is_second_free = false;
    std::size_t size = 0;
    use_heap_map([&](auto& blocks) {
        const auto block = blocks.find(address);
        if (block == blocks.end()) return;
        is_second_free = std::exchange(block->second.is_freed, true);
        size = block->second.size;
        if (size <= kLargestHeldBlock)
            released = std::exchange(held_blocks[blocks_held++ % held_blocks.size()], address);
        // realloc may have taken a held block away.
        const auto oldest = blocks.find(released);
        if (oldest != blocks.end() && oldest->second.is_freed) {
            blocks.erase(oldest);
        } else {
            released = 0;
        }
    });
    if (is_second_free) {
        // The C library would have noticed, had we given it the block.
        std::fputs("free(): this memory has been freed already\n", stderr);
        std::abort();
    }
    announce_free(address, size);
    return released;
}

bool is_freed_on_host(Address address) {
    const auto block = heap_block_at(address);
    return block && block->second.is_freed;
}

std::optional<Object> host_extent_at(const CallStack& stack, Address address) {
    if (device::is_on_host_stack(address)) return local_variable_at(stack, address);
    if (const auto block = heap_block_at(address)) return Object{.address = block->first, .size = block->second.size};
    const device::Symbol* global = device::symbol_at(address);
    if (global == nullptr) return std::nullopt;
    return Object{.name = support::short_name(global->name), .address = global->begin, .size = global->size};
}

std::optional<Object> host_object_at(const CallStack& stack, Address address) {
    std::optional<Object> object = host_extent_at(stack, address);
    const auto block = heap_block_at(address);
    if (!object || !block) return object;
    object->place = place_of(block->second.pc);
    for (const Object& pointer : pointers_in(stack)) {
        if (value_of(pointer) != object->address) continue;
        object->name = pointer.name;
        object->element_bytes = pointer.element_bytes;
        if (object->place.line == 0) object->place = pointer.place;
        break;
    }
    return object;
}

bool is_mapped(Address address) {
    const auto page = static_cast<Address>(sysconf(_SC_PAGESIZE));
    return msync(device::pointer_to(address / page * page), page, MS_ASYNC) == 0;
}

}  // namespace clinic::checks
