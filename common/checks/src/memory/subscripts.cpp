// An index outside an array's declared length: in a structure, in one row of a table, or on the host.
#include <fmt/core.h>

#include "check.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class SubscriptCheck : public Check {
public:
    explicit SubscriptCheck(const Context& context) : Check(context) {
        listen(context.events.subscript_failed, &SubscriptCheck::on_fault);
    }

private:
    void on_fault(const char* array, std::int64_t index, std::uint64_t length) {
        const Address pc = user_pc(CallStack::here());
        const FaultKey key{Kind::OutOfBounds, pc, 1};
        if (findings_.count_repeat(key) != nullptr) return;
        const std::string name = array != nullptr ? fmt::format("`{}`", array) : "an array";
        Finding finding{.place = place_of(pc),
                        .message = fmt::format("{} uses index {} of {}, where only 0 to {} exist", actor(), index, name,
                                               length - 1)};
        if (device::running_thread != nullptr)
            finding.on_gpu = "On a GPU this raises no error, and uses whatever lies next to the array.";
        findings_.add(key, std::move(finding),
                      {.subjects = {std::hash<std::string>{}(name) + length},
                       .episode = findings_.thread_episode(),
                       .is_provisional = true});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(subscripts, SubscriptCheck)

}  // namespace clinic::checks
