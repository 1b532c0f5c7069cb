// What the compiler makes host code call: hooks, and our versions of the functions that read a clock or end the
// program.
#include <sys/time.h>

#include <chrono>
#include <cstring>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "session.hpp"
#include "slow_hooks.hpp"

namespace {

namespace device = clinic::device;
using device::Address;
using device::address_of;

/// The host's everyday use of managed or pinned memory. It changes none of our state, so host threads need no lock.
bool is_plain_host_access(Address address, std::size_t size) {
    if (!device::is_in_arena(address) || device::has_unawaited_work) return false;
    const device::Allocation* owner = device::slot_owner(address);
    if (owner == nullptr || !owner->live || !owner->host_may_touch() || !owner->contains(address, size)) return false;
    const std::size_t offset = address - owner->begin;
    return owner->pitch == 0 && !clinic::checks::shadow_of(*owner).unwritten.any(offset, offset + size);
}

void note_clock_read(const char* function) {
    if (!clinic::runtime::settings().counters) return;
    const std::lock_guard lock(device::device_mutex());
    device::events.clock_read(function);
}

}  // namespace

extern "C" {

void __clinic_watched_host_access(Address address, std::size_t size, std::uint64_t flags, device::AccessKind kind,
                                  Address pc) {
    if (!clinic::checks::fast_path.is_on || is_plain_host_access(address, size)) return;
    device::check_host_heap(address, size, kind == device::AccessKind::Write, pc);
    if (!device::is_watched_on_host(address)) return;
    device::access_on_host({.address = address,
                            .size = size,
                            .kind = kind,
                            .pc = pc,
                            .is_copy = (flags & clinic::abi::kCopy) != 0,
                            .is_volatile = (flags & clinic::abi::kVolatile) != 0});
}

void __clinic_host_copy(Address to, Address from, std::size_t size) {
    device::copy_on_host(to, from, size, address_of(__builtin_return_address(0)));
}

int __clinic_host_memcmp(const void* a, const void* b, std::size_t size) {
    for (const void* side : {a, b}) {
        device::check_host_heap(address_of(side), size, false, address_of(__builtin_return_address(0)));
        if (device::is_watched_on_host(address_of(side), size))
            device::access_on_host(
                {.address = address_of(side), .size = size, .pc = address_of(__builtin_return_address(0))});
    }
    return std::memcmp(a, b, size);
}

void __clinic_host_exit(int status) {
    clinic::runtime::note_exit_call();
    std::exit(status);
}

std::clock_t __clinic_host_clock() {
    note_clock_read("clock");
    return std::clock();
}

int __clinic_host_clock_gettime(clockid_t clock, timespec* time) {
    note_clock_read("clock_gettime");
    return clock_gettime(clock, time);
}

int __clinic_host_gettimeofday(timeval* time, void* zone) {
    note_clock_read("gettimeofday");
    return gettimeofday(time, zone);
}

std::chrono::steady_clock::rep __clinic_host__ZNSt6chrono3_V212steady_clock3nowEv() {
    note_clock_read("steady_clock::now");
    return std::chrono::steady_clock::now().time_since_epoch().count();
}

std::chrono::system_clock::rep __clinic_host__ZNSt6chrono3_V212system_clock3nowEv() {
    note_clock_read("system_clock::now");
    return std::chrono::system_clock::now().time_since_epoch().count();
}
}
