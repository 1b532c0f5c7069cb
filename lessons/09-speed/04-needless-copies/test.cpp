#include "clinic/testing/lesson.hpp"

namespace {

clinic::Run drive_and_compare(int n, int steps) {
    auto road = clinic::random_values<int>(n, 0, 1);
    auto expected = road;
    for (int step = 0; step < steps; ++step) {
        const auto before = expected;
        for (int i = 0; i < n; ++i) {
            if (before[i] == 1 && before[(i + 1) % n] == 0) std::swap(expected[i], expected[(i + 1) % n]);
        }
    }

    auto run = clinic::call("run_traffic", clinic::inout("road", road), clinic::in("n", n), clinic::in("steps", steps));

    run.expect_equal("road", road, expected);
    if (n > 1) run.expect_on_device(32, n);
    return run;
}

}  // namespace

TEST_CASE("the cars move") {
    drive_and_compare(1, 1);
    drive_and_compare(300, 3);
}

TEST_CASE("the road stays on the device between steps") {
    const int n = 1100;
    const auto run = drive_and_compare(n, 20);
    run.expect_bytes_at_most(clinic::CallKind::Upload, 2 * sizeof(int) * n);
    run.expect_bytes_at_most(clinic::CallKind::Download, 2 * sizeof(int) * n);
}
