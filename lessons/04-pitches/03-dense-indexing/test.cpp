#include "clinic/testing/lesson.hpp"

TEST_CASE("every row's peak is found") {
    for (const auto& [rows, columns] : {std::pair{6, 20}, {1, 1}, {150, 33}, {9, 300}}) {
        auto power = clinic::random_values<float>(rows * columns, 0, 1);
        const auto expected = clinic::random_values<int>(rows, 0, columns - 1);
        for (int y = 0; y < rows; ++y) power[y * columns + expected[y]] += 2;
        std::vector<int> peaks(rows);

        const auto run = clinic::call("row_peaks", clinic::in("power", power), clinic::in("rows", rows),
                                      clinic::in("columns", columns), clinic::out("peaks", peaks));

        run.expect_equal("peaks", peaks, expected);
        run.expect_on_device(std::min(rows / 4, 32), rows * sizeof(int));
    }
}
