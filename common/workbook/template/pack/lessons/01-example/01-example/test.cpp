#include "clinic/testing/lesson.hpp"

TEST_CASE("every number is squared") {
    for (int n : {5, 1, 128, 1000}) {
        auto values = clinic::random_values<int>(n, 2, 1000);
        auto expected = values;
        for (int& value : expected) value *= value;

        const auto run = clinic::call("square_all", clinic::inout("values", values), clinic::in("n", n));

        run.expect_equal("values", values, expected);
        run.expect_on_device(n, n * sizeof(int));
        run.expect_allocations_within(n * sizeof(int));
    }
}
