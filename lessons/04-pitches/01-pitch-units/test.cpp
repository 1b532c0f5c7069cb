#include "clinic/testing/lesson.hpp"

TEST_CASE("every point is moved") {
    for (int count : {31, 1, 300}) {
        const float dx = clinic::random_value<float>(1, 50), dy = clinic::random_value<float>(-50, -1);
        auto points = clinic::random_values<float>(2 * count, -100, 100);
        auto expected = points;
        for (int i = 0; i < 2 * count; ++i) expected[i] += i % 2 == 0 ? dx : dy;

        const auto run = clinic::call("shift_points", clinic::inout("points", points), clinic::in("count", count),
                                      clinic::in("dx", dx), clinic::in("dy", dy));

        run.expect_close("points", points, expected);
        run.expect_on_device(std::min(count / 8, 32), points.size() * sizeof(float));
    }
}
