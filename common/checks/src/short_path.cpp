#include "clinic/checks/short_path.hpp"

#include <utility>

namespace clinic::checks {
namespace {

/// A helper function's one load may serve several arrays in turn. True when the site now points at another.
bool retarget_site(Address address, Address pc) {
    if (pc - path.code_begin >= path.quick_code_bytes || !device::is_in_arena(address)) return false;
    Site& site = path.site(pc);
    const device::Allocation* owner = device::slot_owner(address);
    if (site.shadow == nullptr || owner == nullptr || !owner->live) return false;
    // Those two have rules that only the long path knows.
    if (owner->space == device::Space::Local || owner->space == device::Space::Constant) return false;
    return std::exchange(site.shadow, &shadow_of(*owner)) != &shadow_of(*owner);
}

}  // namespace

AccessPath path;
Moment moment;
decltype(host_watches) host_watches;

template <std::size_t Size, AccessKind Kind>
void on_watched_host_access(Address address, Address pc) {
    check_host_access({address, Size, Kind, pc, (Size > sizeof(std::uint64_t))});
}

template <std::size_t Size, AccessKind Kind>
void on_unusual_device_access(Address address, Address pc) {
    const Address frame = device::address_of(__builtin_frame_address(0));
    if (Kind == AccessKind::Read && path.reads_until_poll == 0) poll_now_and_then(address, Size, frame);
    if (Kind == AccessKind::Write && path.has_unsettled_writes) settle_writes();
    if (is_live_local(address, device::address_of(__builtin_dwarf_cfa()) - 1)) return;
    if (retarget_site(address, pc) && take_short_path<Size, Kind>(address, pc)) return;
    check_device_access({address, Size, Kind, pc, (Size > sizeof(std::uint64_t))});
}

#define CLINIC_INSTANTIATE(size, kind)                                              \
    template void on_watched_host_access<size, AccessKind::kind>(Address, Address); \
    template void on_unusual_device_access<size, AccessKind::kind>(Address, Address);
#define CLINIC_INSTANTIATE_SIZE(size) CLINIC_INSTANTIATE(size, Read) CLINIC_INSTANTIATE(size, Write)

CLINIC_INSTANTIATE_SIZE(1)
CLINIC_INSTANTIATE_SIZE(2)
CLINIC_INSTANTIATE_SIZE(4)
CLINIC_INSTANTIATE_SIZE(8)
CLINIC_INSTANTIATE_SIZE(16)

}  // namespace clinic::checks
