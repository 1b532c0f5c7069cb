// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kStart = 10;
constexpr int kScale = 2;

inline clinic::Run expect_scanned(int n) {
    const auto values = clinic::random_values<int>(n, -20, 40);
    std::vector<int> sums(n), expected(n);
    for (int i = 0; i < n; ++i) expected[i] = (i == 0 ? kStart : expected[i - 1]) + kScale * values[i];

    const auto run = clinic::call("scan", clinic::in("values", values), clinic::out("sums", sums), clinic::in("n", n));

    run.expect_equal("sums", sums, expected);
    run.expect_on_device(std::min(n, 32), n * sizeof(int));
    if (n > 1 && run.calls(clinic::CallKind::Launch) < 4U)
        clinic::expect_meetings(run, 3, "Let the threads scan side by side.");
    return run;
}
