#include "clinic/testing/lesson.hpp"

namespace {

using clinic::CallKind;
using clinic::report::Call;

/// Whether two readings of one kind of clock enclose a whole kernel, and no copy or allocation.
bool times_a_kernel(const std::vector<Call>& calls, CallKind clock) {
    bool started = false;
    const Call* kernel = nullptr;
    for (const Call& call : calls) {
        if (call.kind == clock) {
            const bool on_host = clock == CallKind::ReadClock;
            const bool idle = call.unawaited_kernels == 0;
            if (kernel != nullptr && (on_host ? idle : call.stream == kernel->stream || call.stream == 0)) return true;
            started = idle || !on_host;
            kernel = nullptr;
        } else if (call.kind == CallKind::Launch && started) {
            kernel = &call;
        } else if (call.kind == CallKind::Upload || call.kind == CallKind::Download ||
                   call.kind == CallKind::Allocate || call.kind == CallKind::Free) {
            started = false;
            kernel = nullptr;
        }
    }
    return false;
}

void expect_kernel_timed(const clinic::Run& run) {
    run.expect(run.returned<double>() > 0, "The time that is returned must be more than zero.");
    if (run.activity() == nullptr) return;
    const auto& calls = run.activity()->calls;
    const bool by_events = run.calls(CallKind::ElapsedTime) > 0U && times_a_kernel(calls, CallKind::RecordEvent);
    run.expect(
        by_events || times_a_kernel(calls, CallKind::ReadClock),
        "The timer must start before the launch and stop after the kernel has finished, with no copy in between.");
}

float position_after(float x, int steps) {
    float speed = 0;
    for (int step = 0; step < steps; ++step) {
        speed -= (x + 0.001f * speed) * 0.01f;
        x += speed * 0.01f;
    }
    return x;
}

}  // namespace

TEST_CASE("the time covers the kernel and nothing else") {
    for (const auto& [n, steps] : {std::pair{100, 500}, {1, 50}, {1100, 100}}) {
        auto position = clinic::random_values<float>(n, -1, 1);
        auto expected = position;
        for (float& x : expected) x = position_after(x, steps);

        const auto run = clinic::call("simulate", clinic::inout("position", position), clinic::in("n", n),
                                      clinic::in("steps", steps));

        run.expect_close("position", position, expected, {0, 1e-4});
        run.expect_on_device(std::min(n, 32), n * sizeof(float));
        expect_kernel_timed(run);
    }
}
