// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kScale = 2;
constexpr int kShift = 7;

inline clinic::Run expect_transposed(int rows, int columns) {
    const int n = rows * columns;
    const auto in = clinic::random_values<int>(n, -9999, 9999);
    std::vector<int> out(n), expected(n);
    for (int i = 0; i < n; ++i) expected[i % columns * rows + i / columns] = kScale * in[i] + kShift;

    const auto run = clinic::call("transpose", clinic::in("in", in), clinic::out("out", out), clinic::in("rows", rows),
                                  clinic::in("columns", columns));

    run.expect_equal("out", out, expected);
    run.expect_on_device(std::min(n, 32), n * sizeof(int));
    return run;
}
