#include "program/host_objects.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "clinic/device/host_heap.hpp"
#include "clinic/device/image.hpp"
#include "clinic/support/symbols.hpp"

namespace clinic::checks {

bool is_freed_on_host(Address address) {
    const auto block = device::host_block_at(address);
    return block && block->freed_at != 0;
}

std::optional<Object> host_extent_at(const CallStack& stack, Address address) {
    if (device::is_on_host_stack(address)) return local_variable_at(stack, address);
    if (const auto block = device::host_block_at(address)) return Object{.address = block->begin, .size = block->size};
    const device::Symbol* global = device::symbol_at(address);
    if (global == nullptr) return std::nullopt;
    return Object{.name = support::short_name(global->name), .address = global->begin, .size = global->size};
}

std::optional<Object> host_object_at(const CallStack& stack, Address address) {
    std::optional<Object> object = host_extent_at(stack, address);
    const auto block = device::host_block_at(address);
    if (!object || !block) return object;
    object->place = place_of(block->made_at);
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
