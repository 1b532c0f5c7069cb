// Shared memory and local variables. Each declaration gets an allocation of its own, which later blocks and threads
// reuse.
#include <atomic>
#include <cstring>

#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "limits.hpp"
#include "threads/fiber.hpp"
#include "threads/workers.hpp"

namespace clinic::device {
namespace {

void describe(Allocation& allocation, const abi::Variable& variable) {
    allocation.name = variable.name;
    allocation.element_bytes = variable.element_bytes;
    allocation.columns = variable.columns;
    allocation.file = variable.file;
    allocation.line = static_cast<int>(variable.line);
}

Allocation& new_storage(Space space, std::size_t size, const abi::Variable& variable) {
    const std::lock_guard lock(workers_mutex);
    Allocation* allocation = claim_slot(space, size);
    if (allocation == nullptr) __clinic_unsupported("more shared or local memory than this machine can give");
    allocation->serial = next_serial();
    describe(*allocation, variable);
    return *allocation;
}

void renew(Allocation& allocation) {
    allocation.live = true;
    std::memset(pointer_to(allocation.begin), kFreshByte, allocation.size);
    events.renewed(allocation);
}

[[gnu::noinline]] Address renew_shared(Block& block, const abi::Variable* declaration, const abi::Variable& variable) {
    auto array = std::find_if(block.shared.begin(), block.shared.end(),
                              [&](const SharedArray& each) { return each.declaration == declaration; });
    if (array == block.shared.end()) {
        const std::size_t size = declaration == nullptr ? kSharedBytesPerBlockOptIn : variable.size;
        array = block.shared.insert(array, {declaration, &new_storage(Space::Shared, size, variable)});
    }
    Allocation& allocation = *array->allocation;
    if (declaration == nullptr) {
        describe(allocation, variable);
        allocation.dynamic = true;
        allocation.size = block.launch->shared_bytes;
    }
    array->block_serial = block.serial;
    renew(allocation);
    // The arrays of the running kernel come first, however many kernels ran before.
    std::rotate(block.shared.begin(), array, array + 1);
    return allocation.begin;
}

std::size_t number_of(abi::Variable& variable) {
    static std::uint64_t numbers_given = 0;
    if (std::atomic_ref(variable.number).load(std::memory_order_relaxed) == 0) {
        const std::lock_guard lock(workers_mutex);
        if (variable.number == 0) std::atomic_ref(variable.number) = ++numbers_given;
    }
    return variable.number;
}

}  // namespace
}  // namespace clinic::device

using namespace clinic::device;

extern "C" Address __clinic_shared(const clinic::abi::Variable* variable) {
    Block& block = *running_thread->block;
    const auto* declaration = variable->storage == clinic::abi::Storage::DynamicShared ? nullptr : variable;
    for (const SharedArray& array : block.shared) {
        if (array.declaration == declaration && array.block_serial == block.serial) return array.allocation->begin;
    }
    return renew_shared(block, declaration, *variable);
}

/// `count` is 1, except for `alloca`.
extern "C" Address __clinic_enter_local(clinic::abi::Variable* variable, std::size_t count) {
    auto& locals = running_thread->fiber->locals;
    const std::size_t number = number_of(*variable);
    if (locals.size() <= number) locals.resize(number + 1);
    std::vector<Allocation*>& copies = locals[number];
    const std::size_t size = variable->size * count;
    auto copy = std::find_if(copies.begin(), copies.end(),
                             [&](const Allocation* each) { return !each->live && each->size == size; });
    if (copy == copies.end()) copy = copies.insert(copy, &new_storage(Space::Local, size, *variable));
    (*copy)->owner = running_thread;
    renew(**copy);
    return (*copy)->begin;
}

extern "C" void __clinic_leave_local(Address address) {
    if (address == 0) return;
    Allocation& allocation = *slot_owner(address);
    allocation.live = false;
    events.freed(allocation);
}

void* __clinic_device_shared_at(size_t address) {
    const Block& block = *running_thread->block;
    std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
    Address found = address;
    for (const SharedArray& array : block.shared) {
        const std::int64_t offset = static_cast<std::int32_t>(address - array.allocation->begin);
        if (array.block_serial != block.serial || std::abs(offset) >= nearest) continue;
        nearest = std::abs(offset);
        found = array.allocation->begin + offset;
    }
    return pointer_to(is_in_arena(address) ? address : found);
}

int __clinic_device_address_space(const volatile void* address) {
    const Allocation* allocation = find_allocation(address_of(address));
    switch (allocation != nullptr ? allocation->space : Space::Global) {
        case Space::Shared: return 1;
        case Space::Constant: return 2;
        case Space::Local: return 3;
        default: return 0;
    }
}
