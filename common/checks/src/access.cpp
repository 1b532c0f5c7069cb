// The long path of an access.
#include "clinic/checks/access.hpp"

#include <cstring>

#include "clinic/checks/short_path.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "clinic/device/thrust.hpp"
#include "counting/counters.hpp"
#include "listeners.hpp"
#include "memory/buffer_pictures.hpp"
#include "memory/host_unwritten.hpp"
#include "memory/stray_access.hpp"
#include "memory/uninitialized.hpp"
#include "program/debug_info.hpp"
#include "program/sites.hpp"
#include "races/cells.hpp"
#include "races/order.hpp"
#include "races/races.hpp"
#include "streams/missing_sync.hpp"

namespace clinic::checks {
namespace {

using device::Allocation;
using device::running_thread;
using device::Space;

bool is_in_padding(const Allocation& allocation, const Access& access) {
    return allocation.pitch != 0 && access.size <= allocation.pitch &&
           (access.address - allocation.begin) % allocation.pitch + access.size > allocation.row_bytes;
}

/// Reports an access that is not inside live memory, and makes it harmless or ends the kernel.
bool is_stray(const Allocation* allocation, const Access& access) {
    if (allocation != nullptr && allocation->live && allocation->contains(access.address, access.size)) {
        if (!is_in_padding(*allocation, access)) return false;
        report_padding_access(*allocation, access);
        return true;
    }
    if (allocation != nullptr && allocation->contains(access.address, access.size)) {
        report_use_after_free(*allocation, access);
    } else {
        report_out_of_bounds(allocation, access);
    }
    const bool is_harmless = device::is_in_arena(access.address) && device::make_touchable(access.address, access.size);
    if (!is_harmless && running_thread != nullptr) device::abandon_kernel(cudaErrorIllegalAddress);
    return true;
}

/// Gives the allocation when the running thread may make this access.
Allocation* admit_device_access(const Access& access) {
    Allocation* allocation = device::find_allocation(access.address);
    if (allocation == nullptr && !device::is_in_arena(access.address)) {
        allocation = judge_foreign_access(access);
        if (allocation == nullptr) return nullptr;
    }
    if (is_stray(allocation, access)) return nullptr;
    if (allocation->space == Space::Local && allocation->owner != running_thread) report_other_threads_local(access);
    if (allocation->space == Space::Local && access.kind == AccessKind::Atomic && !access.is_volatile)
        report_atomic_on_local(access.pc);
    if (allocation->space == Space::Shared) check_shared_owner(*allocation, access);
    if (allocation->space == Space::Constant && access.kind > AccessKind::Poll)
        report_constant_write(*allocation, access);
    return allocation;
}

/// The checks that follow all accesses, whether they read values or only carry them.
void follow_device_access(Allocation& allocation, const Access& access, std::uint16_t site, bool is_compare_and_swap) {
    Shadow& shadow = shadow_of(allocation);
    fit_cells(allocation, access.address - allocation.begin, access.size);
    if (is_compare_and_swap) note_compare_and_swap(allocation, access.address);
    check_race(allocation, access, site);
    check_concurrent_work(allocation, access, site);
    count_access(allocation, access, site);
    if (access.kind > AccessKind::Poll) note_writer(allocation, access, site);

    const bool needs_long_path = allocation.pitch != 0 || shadow.used_by_host_meanwhile;
    const int shift = std::countr_zero(shadow.cell_bytes);
    shadow.quick_cells[shift] = needs_long_path ? 0 : allocation.size >> shift;
    if (allocation.space != Space::Constant || access.kind == AccessKind::Read) remember_target(access.pc, shadow);
}

void check_in_kernel(const Access& access, bool is_compare_and_swap = false) {
    Allocation* allocation = admit_device_access(access);
    if (allocation == nullptr) return;
    const std::uint16_t site = site_number(access.pc);
    check_written(*allocation, access, site);
    follow_device_access(*allocation, access, site, is_compare_and_swap);
}

/// Gives the allocation when the host may make this access to it.
Allocation* admit_host_access(const Access& access) {
    Allocation* allocation = device::find_allocation(access.address);
    if (allocation == nullptr) return nullptr;
    const bool needs_wait = device::has_pending_work && running_work() == nullptr;
    const bool acts_for_device = (!allocation->host_may_touch() || (needs_wait && !user_place(access.pc))) &&
                                 device::is_inside_thrust(CallStack::here());
    if (acts_for_device && needs_wait) device::wait_for_device();
    if (!allocation->host_may_touch() && !acts_for_device) {
        report_host_using_device_memory(*allocation, access);
        if (device::is_in_arena(access.address)) device::make_touchable(access.address, access.size);
        return nullptr;
    }
    if (allocation->space == Space::Registered && !allocation->contains(access.address, access.size)) return nullptr;
    return is_stray(allocation, access) ? nullptr : allocation;
}

/// The host's everyday use of managed or pinned memory. It changes none of our state, so host threads need no lock.
bool is_plain_host_access(const Access& access) {
    if (!device::is_in_arena(access.address) || device::has_pending_work || running_work() != nullptr) return false;
    const Allocation* owner = device::slot_owner(access.address);
    if (owner == nullptr || !owner->live || !owner->host_may_touch() || !owner->contains(access.address, access.size))
        return false;
    const std::size_t offset = access.address - owner->begin;
    return owner->pitch == 0 && !shadow_of(*owner).unwritten.any(offset, offset + access.size);
}

[[gnu::noinline]] void check_any_atomic(const device::AtomicAccess& atomic) {
    const Address pc = device::pointer_to<Address>(atomic.frame)[1];
    if (path.has_unsettled_writes) settle_writes();
    if ((atomic.address & (atomic.size - 1)) != 0) check_alignment(atomic.address, atomic.size, "an atomic");
    if (is_live_local(atomic.address, atomic.frame)) return report_atomic_on_local(pc);

    const bool only_reads = atomic.op == device::AtomicOp::Load;
    if (atomic.result_used) acquire_through(atomic.address);
    const bool is_plain =
        atomic.size == 4 && !only_reads && atomic.op != device::AtomicOp::Cas && atomic.scope != device::Scope::Block;
    if (!is_plain || !take_short_path<4, AccessKind::Atomic>(atomic.address, pc)) {
        const AccessKind kind = only_reads                             ? AccessKind::Poll
                                : atomic.scope == device::Scope::Block ? AccessKind::BlockAtomic
                                                                       : AccessKind::Atomic;
        const bool only_writes =
            atomic.op == device::AtomicOp::Store || (atomic.op == device::AtomicOp::Exch && !atomic.result_used);
        check_in_kernel({atomic.address, atomic.size, kind, pc, only_writes},
                        atomic.op == device::AtomicOp::Cas && atomic.result_used);
    }
    note_atomic(atomic.address, atomic.result_used);
    if (!only_reads) release_through(atomic.address, atomic.scope);
}

/// Most atomics only count: nobody learns anything from them, and they pass nothing on.
void check_atomic(const device::AtomicAccess& atomic) {
    const bool only_counts = atomic.op == device::AtomicOp::Add && atomic.size == 4 && !atomic.result_used &&
                             atomic.scope != device::Scope::Block && !path.has_unsettled_writes && !has_block_fenced();
    const Address pc = device::pointer_to<Address>(atomic.frame)[1];
    if (!only_counts || !take_short_path<4, AccessKind::Atomic>(atomic.address, pc)) return check_any_atomic(atomic);
    note_atomic(atomic.address, false);
}

/// A texture fetch, or the work of a library or of the allocator in a stream.
void check_touch(Address address, std::size_t size, bool writes) {
    const Access access{address, size, writes ? AccessKind::Write : AccessKind::Read};
    if (running_thread != nullptr) return check_in_kernel(access);
    Allocation* allocation = device::find_allocation(address);
    if (allocation == nullptr) return;
    if (!allocation->live || !allocation->contains(address, size)) {
        is_stray(allocation, access);
        return;
    }
    const device::ActionKind action = running_work()->action.kind;
    if (action != device::ActionKind::Allocate && action != device::ActionKind::Free)
        check_written(*allocation, access, 0);
    check_concurrent_work(*allocation, access, 0);
}

void check_result(Address address, std::size_t size) {
    if (running_thread != nullptr || device::current_call() == nullptr || !is_watched_on_host(address)) return;
    check_host_access({address, size, AccessKind::Write, user_pc(device::current_call()->stack)});
}

device::Bits value_at(Address address, std::size_t size) {
    const Allocation* allocation = device::find_allocation(address);
    device::Bits value = 0;
    if (allocation != nullptr && allocation->live && allocation->contains(address, size)) {
        std::memcpy(&value, device::pointer_to(address), std::min(size, sizeof value));
    }
    return value;
}

Address latest_volatile_read = 0;

/// In `*total += x` the store is no flag, though a fence may come just before it.
bool completes_update(Address address) {
    const device::Polls& polls = running_thread->polls;
    const auto* const end = polls.recent.begin() + std::min<std::size_t>(polls.count, polls.recent.size());
    return latest_volatile_read == address && polls.count > 0 && polls.latest() == address &&
           std::count_if(polls.recent.begin(), end, [&](const auto& poll) { return poll.first == address; }) == 1;
}

/// One side of a memcpy or memset. Gives the allocation that it lies in, if that is watched.
Allocation* check_block_side(const Access& access) {
    if (running_thread == nullptr) {
        Allocation* allocation = admit_host_access(access);
        if (allocation != nullptr) check_concurrent_host_access(*allocation, access);
        return allocation;
    }
    if (is_live_local(access.address, device::address_of(__builtin_frame_address(0)))) return nullptr;
    if (access.kind == AccessKind::Write) note_visible_write();
    Allocation* allocation = admit_device_access(access);
    if (allocation == nullptr) return nullptr;
    check_copied_vector(*allocation, access);
    follow_device_access(*allocation, access, site_number(access.pc), false);
    return allocation;
}

bool is_range_watched(Address begin, std::size_t size) {
    return running_thread != nullptr ||
           (begin != 0 &&
            (is_watched_on_host(begin) || is_watched_on_host(begin + size - 1) || has_unwritten_on_host()));
}

}  // namespace

void start_access_path() {
    path.is_on = true;
    start_sites();
    device::events.atomic_started.connect(check_atomic);
    device::events.touched.connect(check_touch);
    device::events.result_stored.connect(check_result);
}

void check_device_access(const Access& access) { check_in_kernel(access); }

void check_host_access(const Access& access) {
    if (!path.is_on || is_plain_host_access(access)) return;
    const std::lock_guard lock(device::device_mutex());
    if (Allocation* allocation = admit_host_access(access)) {
        check_concurrent_host_access(*allocation, access);
        check_written(*allocation, access, 0);
    } else {
        check_written_on_host(access);
    }
}

void check_volatile_access(Access access, Address frame) {
    access.is_volatile = true;
    if (running_thread == nullptr) {
        if (is_watched_on_host(access.address)) check_host_access(access);
        return;
    }
    if (is_live_local(access.address, frame)) return;
    if (access.kind == AccessKind::Read) {
        device::poll(access.address, value_at(access.address, access.size), frame);
        if (!path.is_on) return;
        latest_volatile_read = access.address;
        access.kind = AccessKind::Poll;
        acquire_through(access.address);
        return check_in_kernel(access);
    }
    const bool is_flag = *path.follows_fence && !completes_update(access.address);
    device::take_turns(frame);
    note_write(access.address, access.pc);
    note_visible_write();
    if (!path.is_on) return;
    if (is_flag) {
        access.kind = AccessKind::Atomic;
        access.is_aggregate = true;
        release_through(access.address, device::Scope::Device);
    }
    check_in_kernel(access);
}

void poll_now_and_then(Address address, std::size_t size, Address frame) {
    constexpr unsigned kReadsBetweenPolls = 4096;
    path.reads_until_poll = kReadsBetweenPolls;
    device::poll_if_repeated(address, value_at(address, size), frame);
}

void on_range_access(const Access& access, Address frame) {
    if (running_thread == nullptr) {
        if (is_watched_on_host(access.address)) check_host_access(access);
        return;
    }
    if (!path.is_on) return;
    if (access.kind == AccessKind::Write) note_write(access.address, access.pc);
    if (access.size == 0 || is_live_local(access.address, frame)) return;
    if (access.kind == AccessKind::Write) note_visible_write();
    check_device_access(access);
}

void check_block_write(Address to, Address from, std::size_t size, Address pc) {
    if (!path.is_on || size == 0 || !(is_range_watched(to, size) || is_range_watched(from, size))) return;
    const std::lock_guard lock(device::device_mutex());
    // g++ reports a large structure's copy, and then makes it with memcpy.
    constexpr Address kSameStatement = 96;
    if (running_thread != nullptr && path.latest_write == to && pc - path.latest_write_pc < kSameStatement) return;
    if (running_thread != nullptr) note_write(0, 0);
    const Access read{from, size, AccessKind::Read, pc, true};
    if (running_thread == nullptr && from != 0 && has_unwritten_on_host()) check_written_on_host(read);
    Allocation* source = from != 0 ? check_block_side(read) : nullptr;
    Allocation* target = check_block_side({to, size, AccessKind::Write, pc, true});
    if (running_thread != nullptr && target == nullptr) {
        if (source != nullptr) check_written(*source, read, site_number(pc));
    } else {
        carry_written_state({target, to}, {source, from}, size);
    }
}

void check_block_read(Address from, std::size_t size, Address pc) {
    if (!path.is_on || size == 0 || !is_range_watched(from, size)) return;
    const Access access{from, size, AccessKind::Read, pc};
    if (running_thread == nullptr) return check_host_access(access);
    on_range_access(access, device::address_of(__builtin_frame_address(0)));
}

void check_file_transfer(Address begin, std::size_t size, bool writes, Address pc) {
    if (!path.is_on || size == 0 || !is_watched_on_host(begin)) return;
    const std::lock_guard lock(device::device_mutex());
    check_block_side({begin, size, writes ? AccessKind::Write : AccessKind::Read, pc, true});
}

void check_string_read(const char* text, Address pc) {
    const Address begin = device::address_of(text);
    if (!path.is_on || text == nullptr || !is_range_watched(begin, 1)) return;
    const std::lock_guard lock(device::device_mutex());
    std::size_t most_bytes = running_thread != nullptr ? 1 : PTRDIFF_MAX;
    // Its length can be taken only as far as there is memory.
    if (const Allocation* allocation = device::is_in_arena(begin) ? device::find_allocation(begin) : nullptr) {
        const bool is_readable = allocation->live && allocation->contains(begin);
        most_bytes = is_readable ? allocation->end() - begin + 1 : 1;
    }
    const std::size_t size = strnlen(text, most_bytes - 1) + 1;
    check_block_read(begin, size, pc);
}

}  // namespace clinic::checks
