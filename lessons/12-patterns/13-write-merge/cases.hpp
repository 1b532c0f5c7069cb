// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kFirstOfA = 100;
constexpr int kFirstOfB = 50000;

inline std::vector<int> sorted_keys(int n, double low, double high) {
    auto keys = clinic::random_values<int>(n, low, high);
    std::sort(keys.begin(), keys.end());
    return keys;
}

inline clinic::Run expect_merged(const std::vector<int>& a, const std::vector<int>& b) {
    const int m = static_cast<int>(a.size()), n = static_cast<int>(b.size());
    std::vector<int> order(m + n), expected;
    for (int i = 0, j = 0; i + j < m + n;)
        expected.push_back(j == n || (i < m && a[i] <= b[j]) ? kFirstOfA + i++ : kFirstOfB + j++);

    const auto run = clinic::call("merge_order", clinic::in("a", a), clinic::in("m", m), clinic::in("b", b),
                                  clinic::in("n", n), clinic::out("order", order));

    run.expect_equal("order", order, expected);
    run.expect_on_device(std::min(std::max(m, n), 32), order.size() * sizeof(int));
    return run;
}
