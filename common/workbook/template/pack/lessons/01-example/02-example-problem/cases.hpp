// Shared by test.cpp and hidden.cpp. Students get this file too.
#pragma once

#include "clinic/testing/lesson.hpp"

inline void try_size(int n) {
    const auto readings = clinic::random_values<int>(n, -1000, 1000);
    std::vector<int> changes(n), expected(n);
    for (int i = 1; i < n; ++i) expected[i] = readings[i] - readings[i - 1];

    const auto run = clinic::call("find_changes", clinic::in("readings", readings), clinic::out("changes", changes),
                                  clinic::in("n", n));

    run.expect_equal("changes", changes, expected);
    run.expect_on_device(n, n * sizeof(int));
}
