#include <fmt/core.h>

#include <cstring>

#include "clinic/device/events.hpp"
#include "findings.hpp"
#include "listeners.hpp"
#include "program/wording.hpp"
#include "rerun.hpp"

namespace clinic::checks {
namespace {

void report_mask(device::Thread& thread, device::WarpFault fault, unsigned lanes) {
    const FaultKey key{Kind::WarpMask, user_pc(thread.wait_stack())};
    if (count_repeat(key) != nullptr) return;
    Finding finding{.place = place_of(key.where),
                    .who = thread_name(thread),
                    .cause =
                        "The mask must name exactly the lanes that make the call, and all of them must give the same "
                        "mask. Work it out with __ballot_sync before the lanes part.",
                    .on_gpu = "On a GPU the result is undefined: the lanes may get wrong values, or hang."};
    if (fault == device::WarpFault::CallerNotInMask) {
        finding.message = fmt::format("{} calls a warp operation whose mask, {:#010x}, leaves it out",
                                      lanes_name(lanes), thread.request.mask);
    } else {
        finding.message = fmt::format("a warp operation with the mask {:#010x} waits in vain for {}",
                                      thread.request.mask, lanes_name(lanes));
        const device::Thread& absent =
            thread.block->threads[thread.warp() * device::kWarpSize + std::countr_zero(lanes)];
        const bool gives_other_mask = absent.wait == device::Wait::Warp && absent.request.mask != thread.request.mask;
        finding.related.push_back(
            {place_of(absent.wait_stack()),
             fmt::format("Lane {} waits here{}", absent.lane(),
                         gives_other_mask ? fmt::format(", with the mask {:#010x}", absent.request.mask) : "")});
    }
    add_finding(key, std::move(finding));
}

void check_undefined_shuffle(device::Thread& thread, unsigned source, device::Bits& value) {
    const FaultKey key{Kind::WarpMask, user_pc(thread.wait_stack())};
    const auto describe = [&] {
        const bool is_named = (thread.request.mask >> source & 1) != 0;
        return Suspicion{
            {.place = place_of(key.where),
             .message =
                 fmt::format("lane {} shuffles a value from lane {}, which {}, and the result depends on it",
                             thread.lane(), source, is_named ? "has exited or does not exist" : "is not in the mask"),
             .who = thread_name(thread),
             .cause = "A lane that takes no part gives an undefined value. Keep all lanes in the operation with "
                      "a neutral value, or ignore what comes from the others.",
             .on_gpu = "On a GPU this raises no error, and the value is often zero."}};
    };
    if (const std::optional<unsigned char> other = try_other_values(key, describe))
        std::memset(&value, *other, sizeof value);
}

}  // namespace

void start_warp_check() {
    device::events.warp_fault.connect(report_mask);
    device::events.shuffle_undefined.connect(check_undefined_shuffle);
}

}  // namespace clinic::checks
