// What the compiler makes device code call, besides the fast hooks.
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "slow_hooks.hpp"

namespace {

namespace abi = clinic::abi;
namespace checks = clinic::checks;
namespace device = clinic::device;
using checks::fast_path;
using device::Access;
using device::AccessKind;
using device::Address;
using device::address_of;

Access access_at(Address address, std::size_t size, AccessKind kind, const abi::Site* site, Address base, Address pc) {
    return {address, size, kind, pc, site, base, (site->flags & abi::kCopy) != 0, (site->flags & abi::kVolatile) != 0};
}

template <AccessKind Kind>
bool try_other_buffer(abi::Site& site, Address address, Address base, std::size_t size) {
    if ((Kind == AccessKind::Write && fast_path.has_unsettled_writes) || !checks::retarget(site, address, base))
        return false;
    switch (size) {
        case 1: return checks::try_fast_path<1, Kind>(site, address);
        case 2: return checks::try_fast_path<2, Kind>(site, address);
        case 4: return checks::try_fast_path<4, Kind>(site, address);
        case 8: return checks::try_fast_path<8, Kind>(site, address);
        default: return checks::try_fast_path<16, Kind>(site, address);
    }
}

abi::Label make_access(Access access, abi::Site& site, Address frame) {
    if (const device::Allocation* allocation = device::access_in_kernel(access, frame))
        checks::open_fast_path(site, *allocation, access);
    return access.label;
}

/// Null unless the bytes lie in live memory, which after a faulty access they may not.
device::Allocation* holder_of(Address address, std::size_t size) {
    device::Allocation* allocation = device::find_allocation(address);
    return allocation != nullptr && allocation->live && allocation->contains(address, size) ? allocation : nullptr;
}

}  // namespace

#define CLINIC_CALLER address_of(__builtin_return_address(0))
#define CLINIC_FRAME address_of(__builtin_frame_address(0))

extern "C" {

abi::Label __clinic_slow_load(Address address, abi::Site* site, Address base, std::size_t size, Address pc) {
    constexpr unsigned kReadsBetweenPolls = 4096;
    if (site->cache == nullptr) --fast_path.reads_until_poll;
    if (fast_path.reads_until_poll == 0) {
        fast_path.reads_until_poll = kReadsBetweenPolls;
        device::poll_plainly(address, size, CLINIC_FRAME);
    }
    if (try_other_buffer<AccessKind::Read>(*site, address, base, size)) return 0;
    return make_access(access_at(address, size, AccessKind::Read, site, base, pc), *site, CLINIC_FRAME);
}

void __clinic_slow_store(Address address, abi::Site* site, Address base, std::size_t size, Address pc) {
    if (try_other_buffer<AccessKind::Write>(*site, address, base, size)) return;
    make_access(access_at(address, size, AccessKind::Write, site, base, pc), *site, CLINIC_FRAME);
}

// These two take volatile accesses, and those of any other size or alignment.

abi::Label __clinic_load(Address address, abi::Site* site, Address base, std::size_t size) {
    Access access = access_at(address, size, AccessKind::Read, site, base, CLINIC_CALLER);
    device::access_in_kernel(access, CLINIC_FRAME);
    return access.label;
}

void __clinic_store(Address address, abi::Site* site, Address base, std::size_t size) {
    Access access = access_at(address, size, AccessKind::Write, site, base, CLINIC_CALLER);
    device::access_in_kernel(access, CLINIC_FRAME);
}

device::Bits __clinic_atomic(Address address, abi::Site* site, Address base, device::Bits operand, device::Bits extra,
                             device::AtomicOp op, __clinic::AtomicType type, device::Scope scope, bool result_used) {
    const Access access = access_at(address, 0, AccessKind::Atomic, site, base, CLINIC_CALLER);
    return device::atomic_in_kernel(access, op, type, scope, operand, extra, result_used, CLINIC_FRAME);
}

void __clinic_slow_count(Address address, abi::Site* site, Address base, device::Bits amount, Address pc) {
    const Access access = access_at(address, 4, AccessKind::Atomic, site, base, pc);
    device::atomic_in_kernel(access, device::AtomicOp::Add, __clinic::AtomicType::U32, device::Scope::Device, amount, 0,
                             false, CLINIC_FRAME);
    // After a fence an atomic may be a flag, and in the other order threads take turns at it.
    const bool may_hurry = fast_path.is_on && !device::takes_turns_at_atomics() &&
                           device::running_thread->block->launch->kernel->facts.reaches_fence == 0;
    if (const device::Allocation* allocation = may_hurry ? holder_of(address, 4) : nullptr)
        checks::open_fast_path(*site, *allocation, access);
}

void __clinic_use(abi::Label label) {
    if (fast_path.is_on) device::events.label_used(label);
}

abi::Label __clinic_label_at(Address address, const abi::Site* site, std::size_t size) {
    const Access part = access_at(address, size, AccessKind::Read, site, address, CLINIC_CALLER);
    if (device::Allocation* allocation = holder_of(address, size)) device::events.label_wanted(*allocation, part);
    return part.label;
}

void __clinic_stored_label(Address address, const abi::Site* site, std::size_t size, abi::Label label) {
    Access access = access_at(address, size, AccessKind::Write, site, address, CLINIC_CALLER);
    access.label = label;
    if (device::Allocation* allocation = fast_path.is_on ? holder_of(address, size) : nullptr)
        device::events.label_stored(*allocation, access);
}

void __clinic_copied_labels(Address to, Address from, std::size_t size) {
    device::Allocation* target = holder_of(to, size);
    device::Allocation* source = holder_of(from, size);
    if (target != nullptr && source != nullptr) device::events.bytes_copied({target, to}, {source, from}, size);
}

void __clinic_odd_arithmetic(abi::Arithmetic what) {
    if (fast_path.is_on) device::events.odd_arithmetic(what, CLINIC_CALLER);
}

void __clinic_not_finite(double result) {
    if (fast_path.is_on) device::events.not_finite(result, CLINIC_CALLER);
}

void __clinic_flow(abi::Flow kind, std::uint64_t point, std::uint64_t loops, std::uint64_t way) {
    device::events.flowed({kind, point, loops, way, CLINIC_CALLER});
}

void __clinic_float_operations(std::uint64_t count) { device::events.float_operations_done(count); }

/// Host code calls this too.
void __clinic_bad_subscript(const char* array, std::int64_t index, std::uint64_t length) {
    if (!fast_path.is_on) return;
    const std::lock_guard lock(device::device_mutex());
    device::events.subscript_failed(array, index, length);
}
}
