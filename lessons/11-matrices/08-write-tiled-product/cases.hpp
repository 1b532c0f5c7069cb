// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr float kScale = 2;
constexpr float kShift = 5;

inline clinic::Run expect_product(int m, int k, int n) {
    const auto a = clinic::random_values<float>(m * k, 0.1, 1);
    const auto b = clinic::random_values<float>(k * n, 0.1, 1);
    std::vector<float> c(m * n);
    std::vector<double> expected(c.size(), kShift);
    for (int i = 0; i < m * n; ++i) {
        for (int j = 0; j < k; ++j) expected[i] += kScale * a[i / n * k + j] * b[j * n + i % n];
    }

    const auto run = clinic::call("multiply", clinic::in("a", a), clinic::in("b", b), clinic::out("c", c),
                                  clinic::in("m", m), clinic::in("k", k), clinic::in("n", n));

    run.expect_close("c", c, expected);
    run.expect_on_device(std::min(m * n, 32), c.size() * sizeof(float));
    return run;
}
