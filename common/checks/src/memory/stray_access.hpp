// Accesses that miss all live memory. Each function reports, and leaves it to the caller to make the access safe.
#pragma once

#include "clinic/checks/access.hpp"

namespace clinic::checks {

// bounds.cpp
void report_out_of_bounds(const device::Allocation* slot_owner, const Access& access);
void report_padding_access(const device::Allocation& allocation, const Access& access);

// alignment.cpp
/// clang copies a vector type with memcpy, and checks no alignment there.
void check_copied_vector(const device::Allocation& allocation, const Access& access);

// lifetime.cpp
void report_use_after_free(const device::Allocation& allocation, const Access& access);
void report_dead_local(const Access& access);

// memory_spaces.cpp
void report_host_using_device_memory(const device::Allocation& allocation, const Access& access);
/// For a kernel's access outside all known allocations. It gives the variable if there is one that was not known
/// yet, gives null for the program's constants, and ends the kernel for host memory.
device::Allocation* judge_foreign_access(const Access& access);

// private_memory.cpp
void report_other_threads_local(const Access& access);
void report_atomic_on_local(Address pc);
/// Reports shared memory that is not the running block's.
void check_shared_owner(const device::Allocation& allocation, const Access& access);
void report_constant_write(const device::Allocation& allocation, const Access& access);

}  // namespace clinic::checks
