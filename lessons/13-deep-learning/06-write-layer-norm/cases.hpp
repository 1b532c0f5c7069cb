// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr float kGain = 2;
constexpr float kShift = 3;

inline clinic::Run expect_normalised(int rows, int columns, double low, double high) {
    const auto x = clinic::random_values<float>(rows * columns, low, high);
    const auto weight = clinic::random_values<float>(columns, 0.5, 1.5);
    std::vector<float> y(x.size());
    std::vector<double> expected(x.size());
    for (int first = 0; first < rows * columns; first += columns) {
        double mean = 0, variance = 0;
        for (int i = first; i < first + columns; ++i) mean += double{x[i]} / columns;
        for (int i = first; i < first + columns; ++i) variance += std::pow(x[i] - mean, 2) / columns;
        for (int i = first; i < first + columns; ++i)
            expected[i] = kGain * weight[i - first] * (x[i] - mean) / std::sqrt(variance + 1e-5) + kShift;
    }

    const auto run = clinic::call("layer_norm", clinic::in("x", x), clinic::in("weight", weight), clinic::out("y", y),
                                  clinic::in("rows", rows), clinic::in("columns", columns));

    run.expect_close("y", y, expected, {0, 5e-3 * kGain});
    run.expect_on_device(std::min(rows, 32), y.size() * sizeof(float));
    return run;
}
