// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kBins = 300;
constexpr int kLow = 100;
constexpr int kWidth = 7;
constexpr int kEnd = kLow + kBins * kWidth;

inline clinic::Run expect_counted(const std::vector<int>& values) {
    const int n = static_cast<int>(values.size());
    std::vector<int> counts(kBins), expected(kBins);
    for (int value : values) {
        if (value >= kLow && value < kEnd) ++expected[(value - kLow) / kWidth];
    }

    const auto run =
        clinic::call("histogram", clinic::in("values", values), clinic::out("counts", counts), clinic::in("n", n));

    run.expect_equal("counts", counts, expected);
    run.expect_on_device(std::min(n, 32), kBins * sizeof(int));
    return run;
}
