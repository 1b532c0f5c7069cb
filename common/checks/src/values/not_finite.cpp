// A NaN spreads through every sum that it meets, so the place where it shows says little. When results hold one, or an
// infinity, a note names the line that made the first.
#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "check.hpp"
#include "clinic/device/memory.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

/// Whether an element is an infinity or the NaN that arithmetic makes, in any floating-point type of its size.
bool is_not_finite(Address element, std::size_t size) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, device::pointer_to(element), size);
    bits &= (std::uint64_t{1} << (8 * size - 1)) - 1;
    if (size == 8) return bits == 0x7ff0'0000'0000'0000 || bits >= 0x7ff8'0000'0000'0000;
    if (size == 4) return bits == 0x7f80'0000 || bits == 0x7fff'ffff;
    return bits == 0x7c00 || bits == 0x7f80 || bits == 0x7fff;
}

class NotFiniteCheck : public Check {
public:
    explicit NotFiniteCheck(const Context& context) : Check(context) {
        listen(context.events.not_finite, &NotFiniteCheck::remember);
        context.events.transferred.connect([this](const device::Transfer& transfer) {
            const Allocation* source = transfer.from.allocation;
            if (source == nullptr || (transfer.to.allocation != nullptr && !transfer.to.allocation->host_may_touch()))
                return;
            transfer.for_each_row([&](Address, Address from, std::size_t bytes) { look_at(*source, from, bytes); });
        });
        context.events.freed.connect([this](const Allocation& allocation) { look_at_managed(allocation); });
    }

    void finish(bool /*ended_by_exit*/) override {
        for (const Allocation* allocation : device::live_allocations()) look_at_managed(*allocation);
    }

private:
    struct Origin {
        Place place;
        std::string who;
    };

    void remember(double result, Address pc) {
        std::optional<Origin>& first = std::isnan(result) ? first_nan_ : first_infinity_;
        if (first || (first_nan_ && !std::isnan(result))) return;
        first = {place_of(pc), thread_name(*device::running_thread)};
    }

    void look_at_managed(const Allocation& allocation) {
        if (allocation.space == device::Space::Managed) look_at(allocation, allocation.begin, allocation.size);
    }

    void look_at(const Allocation& allocation, Address begin, std::size_t bytes) {
        if ((!first_nan_ && !first_infinity_) || has_reported_) return;
        const Buffer buffer = buffer_of(allocation, sizeof(float));
        const std::size_t size = buffer.element_bytes == 2 || buffer.element_bytes == 8 ? buffer.element_bytes : 4;
        for (Address at = begin; at + size <= begin + bytes; at += size) {
            if (is_not_finite(at, size)) return report(element_name(allocation, buffer, at));
        }
    }

    void report(const std::string& element) {
        has_reported_ = true;
        const Origin& origin = first_nan_ ? *first_nan_ : *first_infinity_;
        Finding finding{.severity = report::Severity::Note,
                        .place = origin.place,
                        .message = fmt::format("this line gave the first {}, and {} is not a finite number",
                                               first_nan_ ? "NaN" : "infinity", element),
                        .who = origin.who,
                        .cause = first_nan_ ? "A NaN comes from 0 / 0, from infinity minus, or divided by, infinity, "
                                              "and from the root or the logarithm of a negative number."
                                            : "An infinity comes from a division by zero, or from a result that is too "
                                              "large for its type, such as expf(89).",
                        .on_gpu = "On a GPU this raises no error."};
        if (first_nan_ && first_infinity_)
            finding.related.push_back({first_infinity_->place, "Before that, this line gave the first infinity"});
        findings_.add_for_host({Kind::UndefinedArithmetic, 0, 2}, std::move(finding));
    }

    std::optional<Origin> first_nan_;
    std::optional<Origin> first_infinity_;
    bool has_reported_ = false;
};

}  // namespace

CLINIC_DEFINE_CHECK(not_finite, NotFiniteCheck)

}  // namespace clinic::checks
