// Shared memory and local arrays. Each declaration gets an allocation of its own, which later blocks and threads reuse.
#include <cstring>

#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "limits.hpp"
#include "threads/fiber.hpp"
#include "threads/workers.hpp"

namespace clinic::device {
namespace {

Allocation& new_storage(Space space, std::size_t size, std::size_t element_size, const char* name) {
    const std::lock_guard lock(workers_mutex);
    Allocation* allocation = claim_slot(space, size);
    if (allocation == nullptr) __clinic_unsupported("more shared or local memory than this machine can give");
    allocation->name = name;
    allocation->element_bytes = element_size;
    allocation->serial = next_serial();
    allocation->made_at = CallStack::here();
    return *allocation;
}

void renew(Allocation& allocation, const volatile void* values = nullptr) {
    allocation.live = true;
    if (values != nullptr) {
        std::memcpy(pointer_to(allocation.begin), pointer_to(address_of(values)), allocation.size);
    } else {
        std::memset(pointer_to(allocation.begin), kFreshByte, allocation.size);
    }
    events.renewed(allocation, values != nullptr);
}

SharedArray& shared_array(Block& block, const volatile void* declaration) {
    for (SharedArray& array : block.shared) {
        if (array.declaration == declaration) return array;
    }
    return block.shared.emplace_back(SharedArray{declaration});
}

}  // namespace
}  // namespace clinic::device

using namespace clinic::device;

void* __clinic_device_shared(const volatile void* declaration, size_t size, size_t element_size, size_t columns,
                             const char* name) {
    if (running_thread == nullptr) return pointer_to(address_of(declaration));
    Block& block = *running_thread->block;
    SharedArray& array = shared_array(block, declaration);
    if (array.block_serial != block.serial) {
        if (array.allocation == nullptr) array.allocation = &new_storage(Space::Shared, size, element_size, name);
        array.allocation->columns = columns;
        array.block_serial = block.serial;
        renew(*array.allocation);
    }
    return pointer_to(array.allocation->begin);
}

void* __clinic_device_dynamic_shared(size_t element_size, const char* name) {
    if (running_thread == nullptr) return nullptr;
    Block& block = *running_thread->block;
    SharedArray& array = shared_array(block, nullptr);
    if (array.block_serial != block.serial) {
        if (array.allocation == nullptr) {
            array.allocation = &new_storage(Space::Shared, kSharedBytesPerBlockOptIn, element_size, name);
        }
        Allocation& allocation = *array.allocation;
        if (allocation.name != name) allocation.made_at = CallStack::here();
        allocation.dynamic = true;
        allocation.name = name;
        allocation.element_bytes = element_size;
        allocation.size = block.launch->shared_bytes;
        array.block_serial = block.serial;
        renew(allocation);
    }
    return pointer_to(array.allocation->begin);
}

void* __clinic_enter_array(const volatile void* declared, size_t size, size_t element_size, const char* name,
                           bool initialised) {
    if (running_thread == nullptr) return pointer_to(address_of(declared));
    // The calling address tells declarations apart. A recursive function finds its array in use and takes another.
    const Address declaration = address_of(__builtin_return_address(0));
    std::vector<LocalArray>& arrays = running_thread->fiber->local_arrays;
    auto array = std::find_if(arrays.begin(), arrays.end(), [&](const LocalArray& candidate) {
        return candidate.declaration == declaration && !candidate.allocation->live;
    });
    if (array == arrays.end()) {
        array = arrays.insert(array, {declaration, &new_storage(Space::Local, size, element_size, name)});
    }
    array->allocation->owner = running_thread;
    renew(*array->allocation, initialised ? declared : nullptr);
    return pointer_to(array->allocation->begin);
}

void __clinic_leave_array(const volatile void* storage) {
    if (!is_in_arena(address_of(storage))) return;
    Allocation& allocation = *slot_owner(address_of(storage));
    allocation.live = false;
    events.freed(allocation);
}

int __clinic_device_address_space(const volatile void* address) {
    if (is_on_device_stack(address_of(address))) return 3;
    const Allocation* allocation = find_allocation(address_of(address));
    switch (allocation != nullptr ? allocation->space : Space::Global) {
        case Space::Shared: return 1;
        case Space::Constant: return 2;
        case Space::Local: return 3;
        default: return 0;
    }
}
