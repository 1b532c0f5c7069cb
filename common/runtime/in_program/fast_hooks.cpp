// The hooks that nearly every access calls. They are linked into the user's program, since a call into a shared library
// takes twice as long. Each makes no call that returns to it, and so has no registers to save.
#include "slow_hooks.hpp"

namespace {

using clinic::abi::Label;
using clinic::abi::Site;
using clinic::checks::fast_path;
using clinic::device::AccessKind;
using clinic::device::Address;
using clinic::device::address_of;

template <std::size_t Size>
[[gnu::noinline]] Label load_less_plainly(Address address, Site* site, Address base, Address pc) {
    if (!fast_path.is_on) return 0;
    if (fast_path.reads_until_poll != 0 && clinic::checks::try_fast_path<Size, AccessKind::Read>(*site, address))
        return 0;
    return __clinic_slow_load(address, site, base, Size, pc);
}

template <std::size_t Size>
[[gnu::noinline]] void store_less_plainly(Address address, Site* site, Address base, Address pc) {
    if (!fast_path.is_on) return;
    if (!fast_path.has_unsettled_writes && clinic::checks::try_fast_path<Size, AccessKind::Write>(*site, address))
        return;
    __clinic_slow_store(address, site, base, Size, pc);
}

}  // namespace

#define CLINIC_HOOK extern "C" [[gnu::visibility("hidden")]]
#define CLINIC_CALLER address_of(__builtin_return_address(0))

// With the checks off no site is ever open, and several threads of the system may be here at once.
#define CLINIC_HOOKS_OF_SIZE(size)                                                                                   \
    CLINIC_HOOK Label __clinic_load##size(Address address, Site* site, Address base) {                               \
        if (site->cache != nullptr && --fast_path.reads_until_poll != 0 &&                                           \
            clinic::checks::try_plainly<size, AccessKind::Read>(*site, address)) [[likely]]                          \
            return 0;                                                                                                \
        return load_less_plainly<size>(address, site, base, CLINIC_CALLER);                                          \
    }                                                                                                                \
    CLINIC_HOOK void __clinic_store##size(Address address, Site* site, Address base) {                               \
        ++clinic::device::visible_changes;                                                                           \
        clinic::device::running_thread->follows_fence = false;                                                       \
        if (!fast_path.has_unsettled_writes && clinic::checks::try_plainly<size, AccessKind::Write>(*site, address)) \
            [[likely]]                                                                                               \
            return;                                                                                                  \
        store_less_plainly<size>(address, site, base, CLINIC_CALLER);                                                \
    }

CLINIC_HOOKS_OF_SIZE(1)
CLINIC_HOOKS_OF_SIZE(2)
CLINIC_HOOKS_OF_SIZE(4)
CLINIC_HOOKS_OF_SIZE(8)
CLINIC_HOOKS_OF_SIZE(16)

/// An atomicAdd of integers whose result nobody looks at, so that no thread learns anything from it.
CLINIC_HOOK void __clinic_count(Address address, Site* site, Address base, clinic::device::Bits amount) {
    if (fast_path.has_unsettled_writes || fast_path.has_used_atomics ||
        !clinic::checks::try_fast_path<4, AccessKind::Atomic>(*site, address)) [[unlikely]]
        return __clinic_slow_count(address, site, base, amount, CLINIC_CALLER);
    *clinic::device::pointer_to<unsigned>(address) += static_cast<unsigned>(amount);
    clinic::device::visible_changes += amount != 0 ? 1 : 0;
}

CLINIC_HOOK void __clinic_host_load(Address address, std::size_t size, std::uint64_t flags) {
    if (clinic::device::is_in_arena(address) || clinic::device::host_watch_of(address) != 0)
        __clinic_watched_host_access(address, size, flags, AccessKind::Read, CLINIC_CALLER);
}

CLINIC_HOOK void __clinic_host_store(Address address, std::size_t size, std::uint64_t flags) {
    if (clinic::device::is_in_arena(address) || clinic::device::host_watch_of(address) != 0)
        __clinic_watched_host_access(address, size, flags, AccessKind::Write, CLINIC_CALLER);
}
