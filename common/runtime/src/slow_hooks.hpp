// Where an access goes when the fast path cannot settle it. `pc` is the return address in the user's program.
#pragma once

#include "clinic/checks/fast_path.hpp"

extern "C" {
clinic::abi::Label __clinic_slow_load(clinic::device::Address address, clinic::abi::Site* site,
                                      clinic::device::Address base, std::size_t size, clinic::device::Address pc);
void __clinic_slow_store(clinic::device::Address address, clinic::abi::Site* site, clinic::device::Address base,
                         std::size_t size, clinic::device::Address pc);
void __clinic_slow_count(clinic::device::Address address, clinic::abi::Site* site, clinic::device::Address base,
                         clinic::device::Bits amount, clinic::device::Address pc);
void __clinic_watched_host_access(clinic::device::Address address, std::size_t size, std::uint64_t flags,
                                  clinic::device::AccessKind kind, clinic::device::Address pc);
}
