// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr float kTemperature = 2;
constexpr float kTotal = 100;

/// The scores lie around `level` times the temperature. With `is_masked`, the first half of each row is -INFINITY.
inline clinic::Run expect_softmax(int rows, int columns, double level, bool is_masked = false) {
    auto x = clinic::random_values<float>(rows * columns, (level - 3) * kTemperature, (level + 3) * kTemperature);
    std::vector<float> y(x.size());
    std::vector<double> expected(x.size());
    for (int first = 0; first < rows * columns; first += columns) {
        if (is_masked) std::fill_n(x.begin() + first, columns / 2, -INFINITY);
        double sum = 0;
        for (int i = first; i < first + columns; ++i)
            sum += expected[i] = std::exp(double{x[i]} / kTemperature - level);
        for (int i = first; i < first + columns; ++i) expected[i] *= kTotal / sum;
    }

    const auto run = clinic::call("softmax", clinic::in("x", x), clinic::out("y", y), clinic::in("rows", rows),
                                  clinic::in("columns", columns));

    run.expect_close("y", y, expected, {2e-4, 1e-9});
    run.expect_on_device(std::min(rows, 32), y.size() * sizeof(float));
    return run;
}
