// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kBits = 6;
constexpr int kShift = 8;
constexpr unsigned kOffset = 5;

inline unsigned key_of(unsigned record) { return ((record >> kShift) + kOffset) % (1U << kBits); }

template <class... Options>
clinic::Run expect_sorted(int n, Options... options) {
    auto records = clinic::random_values<unsigned>(n, 0, 4294967295.0);
    // The smallest key comes late, and the largest early.
    records.back() = (0U - kOffset) << kShift;
    records.front() = (0U - kOffset - 1) << kShift;
    auto expected = records;
    std::stable_sort(expected.begin(), expected.end(), [](unsigned a, unsigned b) { return key_of(a) < key_of(b); });

    const clinic::Run run =
        clinic::call("sort_by_field", clinic::inout("records", records), clinic::in("n", n), options...);

    run.expect_equal("records", records, expected);
    if (n > 1) run.expect_on_device(std::min(n, 32), n * sizeof(unsigned));
    return run;
}
