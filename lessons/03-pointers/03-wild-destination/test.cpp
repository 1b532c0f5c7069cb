#include "clinic/testing/lesson.hpp"

TEST_CASE("the nearest star is found") {
    for (int n : {5, 1, 300, 20000}) {
        auto xyz = clinic::random_values<float>(3 * n, 10, 100);
        const int nearest = n == 300 ? n - 1 : clinic::random_value<int>(n / 2, n - 1);
        for (int axis = 0; axis < 3; ++axis) xyz[3 * nearest + axis] = clinic::random_value<float>(-9, 9);
        const auto catalogue = xyz;

        const auto run = clinic::call("nearest_star", clinic::inout("xyz", xyz), clinic::in("n", n));

        run.expect_equal("nearest_star(...)", run.returned<int>(), nearest);
        run.expect(xyz == catalogue, "The caller's coordinates were overwritten. The results need room of their own.");
        if (n > 1) run.expect_on_device(std::min(n / 8, 32), sizeof(int));
    }
}
