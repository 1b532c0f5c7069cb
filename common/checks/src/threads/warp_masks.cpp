#include <fmt/core.h>

#include <cstring>

#include "check.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

/// The eight bytes of a label, from the lowest up.
struct IdleLane {
    std::uint8_t kind;
    std::uint8_t lane;
    std::uint8_t source;
    bool is_named;
    std::uint32_t site;
};

class WarpMaskCheck : public Check {
public:
    explicit WarpMaskCheck(const Context& context) : Check(context) {
        listen(context.events.warp_fault, &WarpMaskCheck::report_mask);
        listen(context.events.shuffle_undefined, &WarpMaskCheck::label_idle_lane);
        listen(context.events.label_used, &WarpMaskCheck::report_use);
    }

private:
    void report_mask(device::Thread& thread, device::WarpFault fault, unsigned lanes) {
        const FaultKey key{Kind::WarpMask, user_pc(thread.wait_stack())};
        if (findings_.count_repeat(key) != nullptr) return;
        Finding finding{
            .place = place_of(key.where),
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
            const bool gives_other_mask =
                absent.wait == device::Wait::Warp && absent.request.mask != thread.request.mask;
            finding.related.push_back(
                {place_of(absent.wait_stack()),
                 fmt::format("Lane {} waits here{}", absent.lane(),
                             gives_other_mask ? fmt::format(", with the mask {:#010x}", absent.request.mask) : "")});
        }
        findings_.add(key, std::move(finding));
    }

    /// The value may be thrown away, so it only gets a label, which holds all that a finding would need.
    void label_idle_lane(device::Thread& thread, unsigned source, abi::Label& label) {
        const Address pc = user_pc(thread.wait_stack());
        const bool is_named = (thread.request.mask >> source & 1) != 0;
        label = std::bit_cast<abi::Label>(IdleLane{static_cast<std::uint8_t>(abi::LabelKind::IdleLane),
                                                   static_cast<std::uint8_t>(thread.lane()),
                                                   static_cast<std::uint8_t>(source), is_named, site_number(pc)});
    }

    void report_use(abi::Label label) {
        if (abi::kind_of(label) != abi::LabelKind::IdleLane) return;
        const auto idle = std::bit_cast<IdleLane>(label);
        const FaultKey key{Kind::WarpMask, idle.site, 1};
        if (findings_.count_repeat(key) != nullptr) return;
        Finding finding{.place = site_place(static_cast<std::uint16_t>(idle.site)),
                        .message = fmt::format(
                            "lane {} shuffles a value from lane {}, which {}, and the result depends on it", idle.lane,
                            idle.source, idle.is_named ? "has exited or does not exist" : "is not in the mask"),
                        .cause =
                            "A lane that takes no part gives an undefined value. Keep all lanes in the operation with "
                            "a neutral value, or ignore what comes from the others.",
                        .on_gpu = "On a GPU this raises no error, and the value is often zero."};
        note_use(finding);
        findings_.add(key, std::move(finding));
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(warp_masks, WarpMaskCheck)

}  // namespace clinic::checks
