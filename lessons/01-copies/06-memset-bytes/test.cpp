#include "clinic/testing/lesson.hpp"

TEST_CASE("a cell holds its road's length, or no_road") {
    for (int towns : {3, 1, 23, 50}) {
        const int no_road = towns == 3 ? 9999 : clinic::random_value<int>(1000, 60000);
        std::vector<int> roads, matrix(towns * towns), expected(towns * towns, no_road);
        for (int cell = towns / 2; cell < towns * towns; cell += clinic::random_value<int>(2, 5)) {
            expected[cell] = roads.empty() ? 0 : clinic::random_value<int>(1, 500);
            roads.insert(roads.end(), {cell / towns, cell % towns, expected[cell]});
        }
        const int count = static_cast<int>(roads.size() / 3);

        const auto run =
            clinic::call("build_matrix", clinic::in("roads", roads), clinic::in("count", count),
                         clinic::out("matrix", matrix), clinic::in("towns", towns), clinic::in("no_road", no_road));

        run.expect_equal("matrix", matrix, expected);
        run.expect_on_device(std::min(count / 8, 32), matrix.size() * sizeof(int));
    }
}
