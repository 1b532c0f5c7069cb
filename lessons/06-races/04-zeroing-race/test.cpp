#include "clinic/testing/lesson.hpp"

TEST_CASE("every changed pixel is counted") {
    for (int n : {600, 1, 100, 2100}) {
        const auto before = clinic::random_values<unsigned char>(n, 0, 255);
        const auto after = clinic::random_values<unsigned char>(n, 0, 255);
        int expected = 0;
        for (int i = 0; i < n; ++i) expected += std::abs(after[i] - before[i]) > 20 ? 1 : 0;

        const auto run =
            clinic::call("count_changed", clinic::in("before", before), clinic::in("after", after), clinic::in("n", n));

        run.expect_equal("the count", run.returned<int>(), expected);
        run.expect_on_device(std::min(n, 32), sizeof(int));
    }
}
