#pragma once

#include "clinic/testing/lesson.hpp"

inline void try_size(int n) {
    constexpr int kBonus = 7;
    auto scores = clinic::random_values<int>(n, 0, 100);
    auto expected = scores;
    for (int& score : expected) score += kBonus;
    const auto run = clinic::call("add_bonus", clinic::inout("scores", scores), clinic::in("n", n));
    run.expect_equal("scores", scores, expected);
}
