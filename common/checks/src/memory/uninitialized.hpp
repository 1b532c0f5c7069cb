// Use of device memory that nothing wrote. A scalar load is a use; a copy only carries the state along.
#pragma once

#include "clinic/checks/access.hpp"
#include "findings.hpp"

namespace clinic::checks {

/// One end of a copy. The allocation is null for the host's own memory.
struct CopyEnd {
    device::Allocation* allocation = nullptr;
    Address address = 0;
};

void start_uninitialized_check();

/// An atomic that is marked as an aggregate only stores.
void check_written(device::Allocation& allocation, const Access& access, std::uint16_t site);
/// The source's address is 0 for a memset.
void carry_written_state(CopyEnd to, CopyEnd from, std::size_t size);

/// Memory that libc wrote unseen no longer holds the pattern of fresh memory.
bool holds_fresh_pattern(Address begin, std::size_t size);
/// Says what was written to the allocation, and why that may have been too little.
void explain_unwritten(Finding& finding, const device::Allocation& allocation, std::size_t access_bytes);

}  // namespace clinic::checks
