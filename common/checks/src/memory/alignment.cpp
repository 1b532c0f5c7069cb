// An access at an address that its type does not allow.
#include <fmt/core.h>

#include "check.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class AlignmentCheck : public Check {
public:
    explicit AlignmentCheck(const Context& context) : Check(context) {
        listen(context.events.faulted, &AlignmentCheck::on_fault);
    }

private:
    void on_fault(const Fault& fault) {
        if (fault.kind != FaultKind::Misaligned) return;
        const Access& access = fault.access;
        const std::uint16_t site = site_number(access.pc);
        const bool is_atomic = access.kind == AccessKind::Atomic || access.kind == AccessKind::BlockAtomic;
        const std::string what = is_atomic                      ? "an atomic"
                                 : access.site->type != nullptr ? fmt::format("`{}`", access.site->type)
                                                                : fmt::format("a value of {} bytes", access.size);
        const Buffer buffer = buffer_of(*fault.allocation);
        findings_.add(
            {Kind::Misaligned, site},
            {.place = site_place(site),
             .message = fmt::format("the kernel uses {} at an address that is not a multiple of {} bytes", what,
                                    fault.alignment),
             .related = {{buffer.place,
                          fmt::format("The address is {} into {}",
                                      counted(access.address - fault.allocation->begin, "byte"), buffer.name)}},
             .cause =
                 "A cast changes a pointer's type and not its alignment. Allocations start well aligned, so look at "
                 "the offset that was added.",
             .on_gpu = "On a GPU the kernel ends with a misaligned address, and every later call fails."},
            {{fault.allocation->serial}});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(alignment, AlignmentCheck)

}  // namespace clinic::checks
