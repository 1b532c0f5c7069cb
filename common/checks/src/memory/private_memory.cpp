// Device memory that is not for this thread, or not for this use: local, shared and constant memory.
#include <fmt/core.h>

#include <algorithm>

#include "check.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class PrivateMemoryCheck : public Check {
public:
    explicit PrivateMemoryCheck(const Context& context) : Check(context) {
        listen(context.events.faulted, &PrivateMemoryCheck::on_fault);
    }

private:
    void on_fault(const Fault& fault) {
        if (fault.kind == FaultKind::OtherThreads) report_other_threads_local(fault.access);
        if (fault.kind == FaultKind::OtherBlocks) report_other_blocks_shared(*fault.allocation, fault.access);
        if (fault.kind == FaultKind::ConstantWrite) report_constant_write(*fault.allocation, fault.access);
        if (fault.kind == FaultKind::AtomicOnLocal) report_atomic_on_local(fault.access.pc);
    }

    void report_other_threads_local(const Access& access) {
        const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(
            key,
            {.place = site_place(static_cast<std::uint16_t>(key.where)),
             .message = fmt::format("the kernel {} a local variable of another thread", verb(access.kind)),
             .cause = "A local variable is private to its thread. Put the value in shared or global memory.",
             .on_gpu = "On a GPU the same address means each thread's own memory, so the thread gets something else."});
    }

    void report_constant_write(const Allocation& allocation, const Access& access) {
        const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(key, {.place = site_place(static_cast<std::uint16_t>(key.where)),
                            .message = fmt::format("the kernel writes to {}, which is {}", buffer_of(allocation).name,
                                                   allocation.is_literal ? "read-only" : "__constant__"),
                            .cause = "Only the host can change constant memory, with cudaMemcpyToSymbol.",
                            .on_gpu = "nvcc refuses this where it can see it. Elsewhere the result is undefined."});
    }

    void report_atomic_on_local(Address pc) {
        const FaultKey key{Kind::WrongMemorySpace, site_number(pc)};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(key,
                      {.place = site_place(static_cast<std::uint16_t>(key.where)),
                       .message = "the kernel uses an atomic on a local variable",
                       .cause = "Each thread has its own copy of a local variable. To share one, put it in shared or "
                                "global memory. Otherwise use plain arithmetic.",
                       .on_gpu = "CUDA defines atomics only on shared and global memory. nvcc warns where it can see "
                                 "this, and elsewhere an H100 may let it pass."});
    }

    void report_other_blocks_shared(const Allocation& allocation, const Access& access) {
        const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(
            key,
            {.place = site_place(static_cast<std::uint16_t>(key.where)),
             .message = fmt::format("the kernel {} {}, which is the shared memory of another block", verb(access.kind),
                                    buffer_of(allocation).name),
             .cause = "Shared memory belongs to one block, and ends with it. Hand data on through global memory.",
             .on_gpu = "On a GPU the same address means the running block's own shared memory."},
            {{allocation.serial}});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(private_memory, PrivateMemoryCheck)

}  // namespace clinic::checks
