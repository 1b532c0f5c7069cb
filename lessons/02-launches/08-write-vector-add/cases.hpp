// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr float kFirst = 2;
constexpr float kSecond = 3;

inline clinic::Run expect_added(int n) {
    const auto a = clinic::random_values<float>(n, 1, 9), b = clinic::random_values<float>(n, 1, 9);
    std::vector<float> c(n), expected(n);
    for (int i = 0; i < n; ++i) expected[i] = kFirst * a[i] + kSecond * b[i];

    const auto run =
        clinic::call("scaled_add", clinic::in("a", a), clinic::in("b", b), clinic::out("c", c), clinic::in("n", n));

    run.expect_close("c", c, expected);
    run.expect_on_device(std::min(n, 32), n * sizeof(float));
    clinic::expect_shared_blocks(run);
    run.expect_allocations_within(3 * sizeof(float) * n);
    return run;
}
