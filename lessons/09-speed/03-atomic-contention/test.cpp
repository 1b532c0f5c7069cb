#include "clinic/testing/lesson.hpp"

namespace {

clinic::Run count_and_compare(int n) {
    const auto degrees = clinic::random_values<int>(n, 0, 359);
    std::vector<int> counts(8), expected(8);
    for (int angle : degrees) ++expected[(angle + 22) / 45 % 8];

    auto run = clinic::call("count_directions", clinic::in("degrees", degrees), clinic::out("counts", counts),
                            clinic::in("n", n));

    run.expect_equal("counts", counts, expected);
    run.expect_on_device(std::min(n, 32), counts.size() * sizeof(int));
    return run;
}

}  // namespace

TEST_CASE("every reading is counted") {
    count_and_compare(1);
    count_and_compare(300);
}

TEST_CASE("few atomics meet in global memory") {
    const int n = 8192;
    const auto run = count_and_compare(n);
    run.expect_at_most(&clinic::Counters::atomic_contention, n / 4);
    run.expect_bytes_at_most(clinic::CallKind::Download, n / 2);
}
