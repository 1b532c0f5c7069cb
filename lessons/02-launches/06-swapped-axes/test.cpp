#include "clinic/testing/lesson.hpp"

TEST_CASE("wide and tall pictures are converted") {
    for (const auto& [rows, columns] : {std::pair{6, 40}, {1, 1}, {35, 130}, {1100, 3}}) {
        const int pixels = rows * columns;
        const auto rgb = clinic::random_values<unsigned char>(3 * pixels, 1, 255);
        std::vector<unsigned char> grey(pixels), expected(pixels);
        for (int i = 0; i < pixels; ++i) expected[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;

        const auto run = clinic::call("greyscale", clinic::in("rgb", rgb), clinic::out("grey", grey),
                                      clinic::in("rows", rows), clinic::in("columns", columns));

        run.expect_equal("grey", grey, expected);
        run.expect_on_device(std::min(rows, 32), pixels);
        clinic::expect_shared_blocks(run);
        run.expect_at_least(&clinic::Counters::global_stores, pixels);
    }
}
