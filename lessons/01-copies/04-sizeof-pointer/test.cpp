#include "clinic/testing/lesson.hpp"

TEST_CASE("every grey level follows the curve") {
    for (int n : {300, 1, 2000}) {
        const auto curve = clinic::random_values<unsigned char>(256, 0, 255);
        auto pixels = clinic::random_values<unsigned char>(n, 0, 255);
        pixels.back() = 255;
        auto expected = pixels;
        for (auto& pixel : expected) pixel = curve[pixel];

        const auto run = clinic::call("apply_curve", clinic::inout("pixels", pixels), clinic::in("n", n),
                                      clinic::in("curve", curve));

        run.expect_equal("pixels", pixels, expected);
        run.expect_on_device(std::min(n / 8, 32), n);
    }
}
