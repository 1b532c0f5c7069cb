// Device memory that is not for this thread, or not for this use: local, shared and constant memory.
#include <fmt/core.h>

#include <algorithm>

#include "findings.hpp"
#include "memory/stray_access.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

void report_other_threads_local(const Access& access) {
    const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
    if (count_repeat(key) != nullptr) return;
    add_finding(
        key,
        {.place = site_place(static_cast<std::uint16_t>(key.where)),
         .message = fmt::format("the kernel {} a local variable of another thread", verb(access.kind)),
         .cause = "A local variable is private to its thread. Put the value in shared or global memory.",
         .on_gpu = "On a GPU the same address means each thread's own memory, so the thread gets something else."});
}

void report_constant_write(const Allocation& allocation, const Access& access) {
    const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
    if (count_repeat(key) != nullptr) return;
    add_finding(key, {.place = site_place(static_cast<std::uint16_t>(key.where)),
                      .message = fmt::format("the kernel writes to `{}`, which is __constant__", allocation.name),
                      .cause = "Only the host can change constant memory, with cudaMemcpyToSymbol.",
                      .on_gpu = "nvcc refuses this where it can see it. Elsewhere the result is undefined."});
}

void report_atomic_on_local(Address pc) {
    const FaultKey key{Kind::WrongMemorySpace, site_number(pc)};
    if (count_repeat(key) != nullptr) return;
    add_finding(key, {.place = site_place(static_cast<std::uint16_t>(key.where)),
                      .message = "the kernel uses an atomic on a local variable",
                      .cause = "Each thread has its own copy of a local variable. To share one, put it in shared or "
                               "global memory. Otherwise use plain arithmetic.",
                      .on_gpu = "Atomics exist only for shared and global memory. nvcc warns where it can see this."});
}

void check_shared_owner(const Allocation& allocation, const Access& access) {
    const device::Block& block = *device::running_thread->block;
    const auto is_own = [&](const device::SharedArray& array) {
        return array.allocation == &allocation && array.block_serial == block.serial;
    };
    if (std::any_of(block.shared.begin(), block.shared.end(), is_own)) return;
    const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
    if (count_repeat(key) != nullptr) return;
    add_finding(key,
                {.place = site_place(static_cast<std::uint16_t>(key.where)),
                 .message = fmt::format("the kernel {} `{}`, which is the shared memory of another block",
                                        verb(access.kind), allocation.name),
                 .cause = "Shared memory belongs to one block, and ends with it. Hand data on through global memory.",
                 .on_gpu = "On a GPU the same address means the running block's own shared memory."},
                {{allocation.serial}});
}

}  // namespace clinic::checks
