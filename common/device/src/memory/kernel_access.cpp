#include "memory/kernel_access.hpp"

#include <algorithm>
#include <cstring>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/image.hpp"
#include "clinic/device/memory.hpp"
#include "threads/builtins.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

bool is_in_padding(const Allocation& allocation, const Access& access) {
    return allocation.pitch != 0 && access.size <= allocation.pitch &&
           (access.address - allocation.begin) % allocation.pitch + access.size > allocation.row_bytes;
}

/// threadIdx and its kin, read through a pointer or a reference.
bool reads_builtin(const Access& access) {
    const auto holds = [&](const auto& builtin) { return access.address - address_of(&builtin) < sizeof builtin; };
    return !access.changes() && (holds(thread_index) || holds(block_index) || holds(block_shape) || holds(grid_shape));
}

/// An index can carry an access from its own object into a neighbour, so the pointer says which one was meant.
Allocation* allocation_meant(const Access& access) {
    Allocation* landed = find_allocation(access.address);
    if (landed != nullptr && landed->contains(access.base)) return landed;
    Allocation* source = find_allocation(access.base);
    if (source == nullptr) return landed;
    // The difference of two pointers into global memory can be added to one of them.
    const bool may_be_meant = landed != nullptr && landed->live && landed->contains(access.address, access.size) &&
                              !source->declared && source->space != Space::Local && source->space != Space::Shared;
    return may_be_meant ? landed : source;
}

bool is_running_blocks(const Allocation& shared) {
    const Block& block = *running_thread->block;
    return std::any_of(block.shared.begin(), block.shared.end(), [&](const SharedArray& array) {
        return array.allocation == &shared && array.block_serial == block.serial;
    });
}

/// Memory that exists, and is not for this thread or not for this use.
void judge_ownership(const Allocation& allocation, const Access& access) {
    if (options.devices > 1 && !allocation.is_reachable_from(running_work()->stream->device)) {
        events.faulted({FaultKind::OtherDevices, access, &allocation});
        abandon_kernel(cudaErrorIllegalAddress);
    } else if (allocation.space == Space::Local) {
        if (allocation.owner != running_thread) events.faulted({FaultKind::OtherThreads, access, &allocation});
        const bool is_atomic = access.kind == AccessKind::Atomic || access.kind == AccessKind::BlockAtomic;
        if (is_atomic && !access.is_volatile) events.faulted({FaultKind::AtomicOnLocal, access, &allocation});
    } else if (allocation.space == Space::Shared && !is_running_blocks(allocation)) {
        events.faulted({FaultKind::OtherBlocks, access, &allocation});
    } else if (allocation.space == Space::Constant && access.changes()) {
        events.faulted({FaultKind::ConstantWrite, access, &allocation});
        if (allocation.is_literal) abandon_kernel(cudaErrorIllegalAddress);
    }
}

Bits value_at(Address address, std::size_t size) {
    const Allocation* allocation = find_allocation(address);
    Bits value = 0;
    if (allocation != nullptr && allocation->live && allocation->contains(address, size))
        std::memcpy(&value, pointer_to(address), std::min(size, sizeof value));
    return value;
}

/// In `*total += x` the store is no flag, though a fence may come just before it.
bool completes_update(Address address) {
    const Polls& polls = running_thread->polls;
    const auto* const end = polls.recent.begin() + std::min<std::size_t>(polls.count, polls.recent.size());
    return polls.was_volatile && polls.count > 0 && polls.latest() == address &&
           std::count_if(polls.recent.begin(), end, [&](const auto& poll) { return poll.first == address; }) == 1;
}

/// Threads take turns at volatile accesses, except to their own variables.
void give_way(Access& access, Address frame) {
    const Allocation* allocation = find_allocation(access.address);
    if (allocation != nullptr && allocation->space == Space::Local) return;
    if (!access.changes()) {
        poll(access.address, value_at(access.address, access.size), frame);
        access.kind = AccessKind::Poll;
        return;
    }
    if (running_thread->follows_fence && !completes_update(access.address)) {
        access.kind = AccessKind::Atomic;
        access.is_copy = true;
    }
    take_turns(frame);
}

}  // namespace

bool is_stray(const Allocation* allocation, const Access& access) {
    const bool is_inside = allocation != nullptr && allocation->contains(access.address, access.size);
    if (is_inside && allocation->live && !allocation->is_dormant) {
        if (!is_in_padding(*allocation, access)) return false;
        events.faulted({FaultKind::InPadding, access, allocation});
        return true;
    }
    events.faulted({is_inside ? FaultKind::Freed : FaultKind::OutOfBounds, access, allocation});
    const bool is_harmless = is_in_arena(access.address) && make_touchable(access.address, access.size);
    if (!is_harmless && running_thread != nullptr) abandon_kernel(cudaErrorIllegalAddress);
    return true;
}

Allocation* admit_in_kernel(const Access& access, std::size_t alignment) {
    Allocation* allocation = allocation_meant(access);
    if ((allocation == nullptr && !is_in_arena(access.address)) ||
        (allocation != nullptr && allocation->is_host_name)) {
        if (reads_builtin(access)) return nullptr;
        events.faulted({FaultKind::Foreign, access, allocation});
        abandon_kernel(cudaErrorIllegalAddress);
    }
    if (allocation != nullptr && access.address % alignment != 0) {
        events.faulted({FaultKind::Misaligned, access, allocation, alignment});
        abandon_kernel(cudaErrorMisalignedAddress);
    }
    if (is_stray(allocation, access)) return nullptr;
    judge_ownership(*allocation, access);
    events.accessed(*allocation, access);
    return allocation;
}

Allocation* access_in_kernel(Access& access, Address frame) {
    if (access.size == 0) return nullptr;
    if (access.is_volatile) give_way(access, frame);
    if (access.changes()) {
        ++visible_changes;
        running_thread->follows_fence = false;
    }
    return options.follows_accesses ? admit_in_kernel(access, access.site->alignment) : nullptr;
}

void poll_plainly(Address address, std::size_t size, Address frame) {
    poll_if_repeated(address, value_at(address, size), frame);
}

void touch(Address address, std::size_t size, AccessKind kind) {
    if (!options.follows_accesses) return;
    const Access access{address, size, kind};
    if (running_thread != nullptr) return void(admit_in_kernel(access, 1));
    Allocation* allocation = find_allocation(address);
    if (allocation == nullptr) return;
    // A library's routine may work on whole pitched rows.
    if (allocation->live && !allocation->is_dormant && allocation->contains(address, size))
        return events.accessed(*allocation, access);
    is_stray(allocation, access);
}

std::size_t string_bytes(const char* text) {
    const Allocation* allocation = find_allocation(address_of(text));
    if (allocation == nullptr)
        return running_thread != nullptr || is_in_arena(address_of(text)) ? 1 : std::strlen(text) + 1;
    const bool is_readable = allocation->live && allocation->contains(address_of(text));
    return is_readable ? strnlen(text, allocation->end() - address_of(text)) + 1 : 1;
}

}  // namespace clinic::device

using namespace clinic::device;

extern "C" void __clinic_check_callee(Address callee) {
    // The C library's functions have one address on both sides.
    if (is_device_code(callee) || (!executable().contains(callee) && module_at(callee) != nullptr)) return;
    events.wrong_callee(callee);
    abandon_kernel(cudaErrorInvalidPc);
}

extern "C" void __clinic_wrong_side(const char* callee) {
    const std::lock_guard lock(device_mutex());
    events.wrong_side_called(callee);
    if (running_thread != nullptr) abandon_kernel(cudaErrorLaunchFailure);
    // As the host's version of a __device__ function does with nvcc.
    std::exit(1);
}
