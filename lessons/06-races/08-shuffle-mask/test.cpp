#include "clinic/testing/lesson.hpp"

TEST_CASE("the nearest reading is found, wherever it is") {
    for (const auto& [n, place] : {std::pair{40, 39}, {1, 0}, {256, 77}, {1100, 1097}, {333, 0}}) {
        auto distances = clinic::random_values<int>(n, 3000, 30000);
        distances[place] = n == 256 ? 0 : clinic::random_value<int>(500, 2999);

        const auto run = clinic::call("nearest_obstacle", clinic::in("distances", distances), clinic::in("n", n));

        run.expect_equal("nearest", run.returned<int>(), distances[place]);
        run.expect_on_device(std::min(n, 32), sizeof(int));
    }
}
