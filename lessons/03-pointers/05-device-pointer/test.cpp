#include "clinic/testing/lesson.hpp"

TEST_CASE("the area is right") {
    for (int n : {5, 3, 300, 2000}) {
        const auto radius = clinic::random_values<double>(n, 50, 100);
        const double angle = 2 * std::acos(-1.0) / n;
        std::vector<double> x(n), y(n);
        double area = 0;
        for (int i = 0; i < n; ++i) {
            x[i] = radius[i] * std::cos(i * angle);
            y[i] = radius[i] * std::sin(i * angle);
            area += radius[i] * radius[(i + 1) % n] * std::sin(angle) / 2;
        }

        const auto run = clinic::call("polygon_area", clinic::in("x", x), clinic::in("y", y), clinic::in("n", n));

        run.expect_close("polygon_area(...)", run.returned<double>(), area);
        run.expect_on_device(std::min(n / 8, 32), sizeof(double));
    }
}
