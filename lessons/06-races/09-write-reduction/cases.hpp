// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kRate = 3;
constexpr int kFee = 40;

inline clinic::Run expect_total(int n, int heaviest) {
    const auto weights = clinic::random_values<int>(n, heaviest / 2.0, heaviest);
    std::uint64_t expected = 0;
    for (int weight : weights) expected += kRate * weight + kFee;

    const auto run = clinic::call("total_cost", clinic::in("weights", weights), clinic::in("n", n));

    run.expect_equal("the total", run.returned<std::uint64_t>(), expected);
    run.expect_on_device(std::min(n, 32), sizeof(expected));
    run.expect_bytes_at_most(clinic::CallKind::Download, 1024);
    return run;
}
