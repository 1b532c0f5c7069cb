// Output and timings that are lost for want of a wait.
#include <fmt/core.h>

#include "check.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class ForgottenWaitCheck : public Check {
public:
    explicit ForgottenWaitCheck(const Context& context) : Check(context) {
        context.events.left_pending.connect([this](const device::Work&) { is_ending_ = true; });
        listen(context.events.printed, &ForgottenWaitCheck::check_output);
        listen(context.events.elapsed_time_asked, &ForgottenWaitCheck::check_timing);
    }

private:
    void check_output(std::string_view /*text*/, std::span<const device::Conversion> /*conversions*/) {
        const FaultKey key{Kind::MissingSync};
        if (!is_ending_ || findings_.count_repeat(key) != nullptr) return;
        const device::Action& launch = device::running_work()->action;
        Finding finding{
            .place = place_of(launch.origin),
            .message = fmt::format("the program ends without waiting for the kernel `{}`, which prints", launch.name),
            .related = {{place_of(CallStack::here()), "It prints here"}},
            .cause =
                "A launch returns at once, and a kernel's printf only fills a buffer, which the host prints when it "
                "waits.",
            .on_gpu = "On a GPU the text is lost."};
        findings_.add_for_host(key, std::move(finding));
    }

    void check_timing(bool is_ready) {
        const CallStack& stack = device::current_call()->stack;
        const FaultKey key{Kind::MissingSync, user_pc(stack)};
        if (is_ready || findings_.count_repeat(key) != nullptr) return;
        findings_.add(key, {.severity = report::Severity::Note,
                            .place = place_of(stack),
                            .message = "cudaEventElapsedTime gives no time, because an event has not happened yet",
                            .cause = "Call cudaEventSynchronize on the later event first.",
                            .on_gpu = "On a GPU it returns cudaErrorNotReady, unless the work happens to be done."});
    }

    bool is_ending_ = false;
};

}  // namespace

CLINIC_DEFINE_CHECK(forgotten_waits, ForgottenWaitCheck)

}  // namespace clinic::checks
