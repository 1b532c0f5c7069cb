// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr float kScale = 2;
constexpr float kShift = 3;

/// Each row's entries are `step` columns apart.
inline clinic::Run expect_product(const std::vector<int>& lengths, int step) {
    const int n = static_cast<int>(lengths.size());
    std::vector<int> starts{0}, columns;
    for (int row = 0; row < n; ++row) {
        for (int k = 0; k < lengths[row]; ++k) columns.push_back((row + k * step) % n);
        std::sort(columns.begin() + starts.back(), columns.end());
        starts.push_back(starts.back() + lengths[row]);
    }
    const auto values = clinic::random_values<float>(columns.size(), 0.1, 1);
    const auto x = clinic::random_values<float>(n, 0.1, 1);
    std::vector<float> y(n);
    std::vector<double> expected(n, kShift);
    for (int row = 0; row < n; ++row) {
        for (int i = starts[row]; i < starts[row + 1]; ++i) expected[row] += kScale * values[i] * x[columns[i]];
    }

    const auto run =
        clinic::call("sparse_multiply", clinic::in("starts", starts), clinic::in("columns", columns),
                     clinic::in("values", values), clinic::in("x", x), clinic::out("y", y), clinic::in("n", n));

    run.expect_close("y", y, expected);
    run.expect_on_device(std::min(n, 32), n * sizeof(float));
    return run;
}
