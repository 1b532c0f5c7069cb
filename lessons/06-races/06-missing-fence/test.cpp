#include "clinic/testing/lesson.hpp"

TEST_CASE("the legs of every block are added") {
    for (int n : {300, 1, 100, 2100}) {
        const auto coordinates = clinic::random_values<float>(2 * n, -100, 100);
        double expected = 0;
        for (std::size_t x = 2; x < coordinates.size(); x += 2) {
            expected += std::hypot(coordinates[x] - coordinates[x - 2], coordinates[x + 1] - coordinates[x - 1]);
        }

        const auto run = clinic::call("route_length", clinic::in("coordinates", coordinates), clinic::in("n", n));

        run.expect_close("length", run.returned<double>(), expected, {2e-5, 0});
        if (n > 1) run.expect_on_device(32, sizeof(float));
    }
}
