#include "clinic/testing/lesson.hpp"

namespace {

constexpr float kRate = 0.25f;

std::vector<float> random_rod(int n) { return clinic::random_values<float>(n, 280, 400); }

void expect_solved(const std::string& solver, std::vector<float> rod, int steps) {
    const int n = static_cast<int>(rod.size());
    auto expected = rod;
    for (int step = 0; step < steps; ++step) {
        const auto old = expected;
        for (int i = 1; i < n - 1; ++i) expected[i] += kRate * (old[i - 1] - 2 * old[i] + old[i + 1]);
    }

    const auto run = clinic::call(solver, clinic::inout("rod", rod), clinic::in("n", n), clinic::in("steps", steps),
                                  clinic::in("rate", kRate));

    run.expect_close("rod", rod, expected);
    run.expect_on_device(std::min(n - 2, 32), n * sizeof(float));
    clinic::expect_shared_blocks(run);
    if (solver == "solve_shared") clinic::expect_shared_memory(run, n, "Keep the tile in shared memory.");
}

/// One letter for each step that matters to a timer: K for a run of kernels, E for an event, C for a clock that is read
/// while the device is idle, and a dash for whatever would spoil the measurement.
std::string timeline(const clinic::report::Activity& activity) {
    std::string letters = "-";
    for (const auto& call : activity.calls) {
        switch (call.kind) {
            case clinic::CallKind::Launch: letters += letters.back() == 'K' ? "" : "K"; break;
            case clinic::CallKind::RecordEvent: letters += 'E'; break;
            case clinic::CallKind::ReadClock: letters += call.unawaited_kernels == 0 ? 'C' : '-'; break;
            case clinic::CallKind::Upload:
            case clinic::CallKind::Download:
            case clinic::CallKind::Free: letters += '-'; break;
            default: break;
        }
    }
    return letters;
}

}  // namespace

TEST_CASE("the time step is stable") {
    for (float spacing : {0.05f, 0.001f}) {
        const auto diffusivity = clinic::random_value<float>(1e-5, 1e-3);
        const auto run =
            clinic::call("pick_time_step", clinic::in("spacing", spacing), clinic::in("diffusivity", diffusivity));
        const double rate = diffusivity * run.returned<double>() / (spacing * spacing);
        run.expect(rate > 0.099 && rate < 0.501,
                   "This time step gives a rate of " + std::to_string(rate) + ", which is not from 0.1 to 0.5.");
    }
}

TEST_CASE("the rod is set up") {
    for (int n : {21, 1100}) {
        const auto rise = clinic::random_value<float>(50, 150);
        std::vector<float> position(n), rod(n);
        std::vector<double> expected_position(n), expected_rod(n);
        for (int i = 0; i < n; ++i) {
            expected_position[i] = i / (n - 1.0);
            expected_rod[i] = 293 + 2.0 * rise * std::min(i, n - 1 - i) / (n - 1);
        }

        const auto run = clinic::call("make_rod", clinic::out("position", position), clinic::out("rod", rod),
                                      clinic::in("n", n), clinic::in("rise", rise));

        run.expect_close("position", position, expected_position);
        run.expect_close("rod", rod, expected_rod);
        run.expect_on_device(std::min(n, 32), n * sizeof(float));
        clinic::expect_shared_blocks(run);
        run.expect_allocations_within(2 * sizeof(float) * n);
    }
}

TEST_CASE("the global version matches the host") {
    expect_solved("solve_global", random_rod(21), 2);
    expect_solved("solve_global", random_rod(1100), 3);
}

TEST_CASE("the shared version works across blocks") {
    // With level ends, the rule for the boundary makes no difference in three steps.
    auto rod = random_rod(1100);
    std::fill_n(rod.begin(), 5, 293.0f);
    std::fill_n(rod.rbegin(), 5, 293.0f);
    expect_solved("solve_shared", rod, 3);
}

TEST_CASE("the shared version holds the ends") { expect_solved("solve_shared", random_rod(21), 4); }

TEST_CASE("the heat flow is found cleanly") {
    const int n = 600;
    const auto rod = random_rod(n);
    std::vector<float> flow(n - 1), expected(n - 1);
    for (int i = 0; i < n - 1; ++i) expected[i] = rod[i] - rod[i + 1];

    const auto run = clinic::call("heat_flow", clinic::in("rod", rod), clinic::out("flow", flow), clinic::in("n", n));

    run.expect_close("flow", flow, expected);
    run.expect_on_device(32, flow.size() * sizeof(float));
}

TEST_CASE("the time covers the steps") {
    const auto rod = random_rod(21);
    const auto run = clinic::call("time_steps", clinic::in("rod", rod), clinic::in("n", 21), clinic::in("steps", 5),
                                  clinic::in("rate", kRate));

    if (run.activity() == nullptr) return;
    const std::string letters = timeline(*run.activity());
    run.expect(
        letters.find("CKC") != std::string::npos || letters.find("EKE") != std::string::npos,
        "The timer must start before the steps and stop after they have finished, with no copy or free in between.");
    run.expect(run.returned<double>() > 0, "The time that is returned must be more than zero.");
}

TEST_CASE("the error measure sees every difference") {
    const int n = 50;
    auto expected = random_rod(n);
    for (const auto& [sign, is_negative] : {std::pair{-1.0f, false}, {1.0f, false}, {1.0f, true}}) {
        if (is_negative) std::transform(expected.begin(), expected.end(), expected.begin(), std::negate{});
        const auto error = clinic::random_value<float>(0.05, 0.2);
        auto got = expected;
        got[7] *= 1 - sign * 0.01f;
        got[clinic::random_value<int>(8, n - 1)] *= 1 + sign * error;

        const auto run =
            clinic::call("worst_error", clinic::in("got", got), clinic::in("expected", expected), clinic::in("n", n));

        run.expect_close("worst", run.returned<float>(), error, {1e-3, 0});
    }

    auto got = expected;
    got[n / 2] = std::nanf("");
    const auto run =
        clinic::call("worst_error", clinic::in("got", got), clinic::in("expected", expected), clinic::in("n", n));
    run.expect(std::isnan(run.returned<float>()), "One result is NaN, so worst_error must return NaN.");
}
