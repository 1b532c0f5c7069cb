#include "clinic/testing/lesson.hpp"

TEST_CASE("small amounts reach large readings") {
    const int minutes = 200;
    for (int meters : {3, 1, 300}) {
        auto readings = clinic::random_values<float>(meters, 0, 3e7);
        readings[0] = 2e7;
        const auto usage = clinic::random_values<float>(meters * minutes, 0, 0.9);
        std::vector<double> expected(readings.begin(), readings.end());
        for (int i = 0; i < meters * minutes; ++i) expected[i % meters] += usage[i];

        const auto run = clinic::call("update_meters", clinic::inout("readings", readings), clinic::in("usage", usage),
                                      clinic::in("meters", meters), clinic::in("minutes", minutes));

        run.expect_close("readings", readings, expected, {2.5e-7, 0.01});
        run.expect_on_device(std::min(meters, 32), meters * sizeof(float));
    }
}
